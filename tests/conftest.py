from hypothesis import HealthCheck, settings

# Property tests are seeded, so a run can be repeated, and never judge speed.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
