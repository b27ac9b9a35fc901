"""The Bot API's methods about chats, their members, and the bot's own profile."""

import re

from tgbot.sandbox.content import read_web_app
from tgbot.sandbox.errors import bad_request
from tgbot.sandbox.model import Json
from tgbot.sandbox.params import Params
from tgbot.sandbox.wire import PERMISSIONS, chat_json, member_json, user_json
from tgbot.sandbox.world import MenuKey, World

BROAD_SCOPES = ("default", "all_private_chats", "all_group_chats", "all_chat_administrators")
CHAT_SCOPES = ("chat", "chat_administrators", "chat_member")
GIFT_TYPES = (
    "unlimited_gifts",
    "limited_gifts",
    "unique_gifts",
    "premium_subscription",
    "gifts_from_channels",
)


def get_me(world: World, _: Params) -> Json:
    return user_json(world.bot) | {
        "can_join_groups": True,
        "can_read_all_group_messages": False,
        "supports_inline_queries": world.inline_mode,
        "has_main_web_app": world.main_web_app is not None,
    }


def get_chat(world: World, params: Params) -> Json:
    chat = world.reachable_chat(params.integer("chat_id"))
    body = chat_json(chat) | {
        "accent_color_id": 0,
        "max_reaction_count": 11,
        "accepted_gift_types": dict.fromkeys(GIFT_TYPES, False),
    }
    if not chat.user:
        photos = {"can_send_photos": chat.photos_allowed}
        body["permissions"] = dict.fromkeys(PERMISSIONS, True) | photos
    return body


def get_chat_member(world: World, params: Params) -> Json:
    chat = world.reachable_chat(params.integer("chat_id"))
    user = world.users.get(params.integer("user_id"))
    if user is None:
        raise bad_request("member not found")
    if not chat.user and user is not world.bot and not chat.is_admin(world.bot):
        if chat.members_hidden:
            raise bad_request("CHAT_ADMIN_REQUIRED")
        if world.faults.fails_lookup():
            raise bad_request("PARTICIPANT_ID_INVALID")
    return member_json(chat, user)


def get_chat_administrators(world: World, params: Params) -> list[Json]:
    chat = world.reachable_chat(params.integer("chat_id"))
    if chat.user:
        raise bad_request("there are no administrators in the private chat")
    hidden = () if chat.is_admin(world.bot) else chat.anonymous_admins
    members = (world.users[user_id] for user_id in chat.statuses if user_id not in hidden)
    return [member_json(chat, member) for member in members if chat.is_admin(member)]


def leave_chat(world: World, params: Params) -> bool:
    chat = world.reachable_chat(params.integer("chat_id"))
    if chat.user:
        raise bad_request("chat member status can't be changed in private chats")
    world.set_status(chat, world.bot, "left", by=world.bot)
    return True


def set_my_commands(world: World, params: Params) -> bool:
    commands = [params.nested(command, "BotCommand") for command in params.array("commands")]
    if len(commands) > 100:
        raise bad_request("BOT_COMMANDS_TOO_MUCH")
    for command in commands:
        if not re.fullmatch(r"[a-z0-9_]{1,32}", command.text("command")):
            raise bad_request("BOT_COMMAND_INVALID")
        if not 1 <= len(command.text("description").strip()) <= 256:
            raise bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
    return _set_menu(world, params, [command.values for command in commands])


def delete_my_commands(world: World, params: Params) -> bool:
    return _set_menu(world, params, [])


def get_my_commands(world: World, params: Params) -> list[Json]:
    return world.menus.get(_menu_key(world, params), [])


def set_chat_menu_button(world: World, params: Params) -> bool:
    if "chat_id" in params:
        raise bad_request("the sandbox keeps only the default menu button")
    button = params.object("menu_button")
    kind = button.text("type") or "default"
    if kind == "web_app" and button.text("text"):
        app = {"url": read_web_app(button)}
        world.menu_button = {"type": kind, "text": button.text("text"), "web_app": app}
    elif kind in ("default", "commands"):
        world.menu_button = {"type": "commands"}
    else:
        raise bad_request("can't parse menu button")
    for watcher in world.on_menu:
        watcher()
    return True


def get_chat_menu_button(world: World, _: Params) -> Json:
    return world.menu_button


def set_my_description(world: World, params: Params) -> bool:
    if len(params.text("description")) > 512:
        raise bad_request("BOT_DESC_INVALID")
    world.descriptions[_language(params)] = params.text("description")
    return True


def get_my_description(world: World, params: Params) -> Json:
    return {"description": world.descriptions.get(_language(params), "")}


def set_my_short_description(world: World, params: Params) -> bool:
    if len(params.text("short_description")) > 120:
        raise bad_request("BOT_SHARETEXT_INVALID")
    world.short_descriptions[_language(params)] = params.text("short_description")
    return True


def get_my_short_description(world: World, params: Params) -> Json:
    return {"short_description": world.short_descriptions.get(_language(params), "")}


def _set_menu(world: World, params: Params, commands: list[Json]) -> bool:
    world.menus[_menu_key(world, params)] = commands
    for watcher in world.on_menu:
        watcher()
    return True


def _menu_key(world: World, params: Params) -> MenuKey:
    scope = params.object("scope")
    kind = scope.text("type") or "default"
    if kind not in BROAD_SCOPES + CHAT_SCOPES:
        raise bad_request("can't parse BotCommandScope: Unsupported type specified")
    chat_id = world.reachable_chat(scope.integer("chat_id")).id if kind in CHAT_SCOPES else 0
    user_id = scope.integer("user_id") if kind == "chat_member" else 0
    return kind, chat_id, user_id, _language(params)


def _language(params: Params) -> str:
    code = params.text("language_code")
    if not re.fullmatch(r"([a-z]{2})?", code):
        raise bad_request("invalid language code specified")
    return code
