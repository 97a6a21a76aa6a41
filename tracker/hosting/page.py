"""The page that a link opens. It is the same for everyone, and holds nothing of any fight."""


def seat_page() -> str:
    return "<!doctype html><title>Lunge</title><p>Take this seat with: lunge join"
