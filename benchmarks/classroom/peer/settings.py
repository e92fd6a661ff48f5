"""The smallest oTree project that stores a tap and relays it to the partner."""

SESSION_CONFIGS = [{"name": "taps", "app_sequence": ["taps"], "num_demo_participants": 2}]
SESSION_CONFIG_DEFAULTS = {"real_world_currency_per_point": 1, "participation_fee": 0}
LANGUAGE_CODE = "en"
REAL_WORLD_CURRENCY_CODE = "USD"
SECRET_KEY = "only for a benchmark on loopback"
