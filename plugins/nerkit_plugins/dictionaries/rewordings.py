"""Other ways to put a name, to try where a dictionary lacks it as it is written."""


def rewordings(name: str) -> list[str]:
    return []
