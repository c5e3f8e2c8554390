"""All that the page knows, apart from the work itself."""

from ui import TYPE_CHECKING
from ui.link import Link

if TYPE_CHECKING:
    from answertree.worksheet.practice import RightAnswer
    from ui import Json
    from ui.session import Session


class PageState:
    def __init__(self, setting: "Json") -> None:
        self.setting = setting
        self.link = Link()
        self.session: Session | None = None
        self.storage_fault = ""  # or "full", or "refused"
        self.disk = "saved"  # or "saving", or "failed"
        self.file_waiting = False  # one has been chosen, and is not open yet
        self.offline_ready = False
        self.update_waiting = False
        self.dismissed: set[str] = set()  # banners
        self.notes: list[str] = []  # what came of the last Download or Open
        self.notes_are_bad = False
        self.dialog: Json | None = None  # its `name`, and what it is about
        # In practice: the questions that were on show, and their right answers
        self.right_answers: tuple[list[object], list[RightAnswer]] | None = None
        # The ID screen
        self.typed_id: str = setting["suggestedId"]
        self.id_refused = False
        self.confirming = False
        self.remember = False

    def report(self, *notes: str, bad: bool = False) -> None:
        self.notes, self.notes_are_bad = list(notes), bad
