from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Finding:
    is_well: bool
    text: str

    def __str__(self) -> str:
        return f"{'ok' if self.is_well else 'FAIL':<5}{self.text}"


def well(text: str) -> Finding:
    return Finding(is_well=True, text=text)


def ill(text: object) -> Finding:
    return Finding(is_well=False, text=str(text))
