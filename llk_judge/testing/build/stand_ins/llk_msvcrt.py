"""Nobody sits at the keyboard, so every wait for a key ends at once."""


def getch() -> bytes:
    return b"\r"


def getwch() -> str:
    return "\r"


def kbhit() -> bool:
    return True


getche, getwche = getch, getwch
