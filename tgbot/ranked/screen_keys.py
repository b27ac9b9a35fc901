from ladder import posts
from tgbot.runtime.store import Store


async def ids_on_screen(store: Store, prefix: str) -> list[int]:
    """The ids in the keys of those live screens that a stop may have left out of date."""
    keys = await store.read(posts.live)
    return [int(key.removeprefix(prefix)) for key in keys if key.startswith(prefix)]
