try:
    from hypothesis import HealthCheck, settings
except ImportError:  # inside Pyodide, where the property tests are left out
    pass
else:
    settings.register_profile(
        "seeded",
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=[HealthCheck.too_slow],
    )
    settings.load_profile("seeded")
