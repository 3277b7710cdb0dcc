"""How much an input may ask of a reader. Each limit is far above real use."""

MAX_RECORD_BYTES = 256 << 20
"""One record, which is held in memory whole."""

MAX_NESTING = 256
"""Levels of XML markup or JSON brackets."""

MAX_EXPANSION = 200
"""How many times its own size a gzip file may unpack to, once past `MAX_RECORD_BYTES`. Text gives about 10."""
