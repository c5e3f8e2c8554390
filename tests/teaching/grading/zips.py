import io
import zipfile
import zlib


def zip_of(files, method=zipfile.ZIP_DEFLATED) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def zip_of_zeros(entries: int, megabytes: int, *, claims: int | None = None) -> bytes:
    """Repeat one deflated megabyte, which is far quicker than packing them all."""
    packer = zlib.compressobj(9, wbits=-15)
    megabyte = packer.compress(bytes(1_000_000)) + packer.flush(zlib.Z_FULL_FLUSH)
    stream = megabyte * megabytes + packer.flush()
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for number in range(entries):
            archive.writestr(f"{number}.json", stream)
            entry = archive.infolist()[-1]
            entry.compress_type = zipfile.ZIP_DEFLATED
            entry.file_size = claims or megabytes * 1_000_000
    return data.getvalue()
