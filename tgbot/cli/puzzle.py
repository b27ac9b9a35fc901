def puzzle() -> None:
    pass
