"""What a database or a disk has refused, in words for the operator."""


def reason(error: BaseException) -> str:
    """One line. Of a database's error, the driver's own words: they never hold the password."""
    return str(getattr(error, "orig", None) or error).strip().partition("\n")[0]
