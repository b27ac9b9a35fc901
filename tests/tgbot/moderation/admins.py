"""What an admin does about a member, as they would in the chat."""


async def kick(stage, admin, group, member, *labels, **details):
    """`/kick` with a mention, and taps on its answer. Returns the bot's newest message."""
    await stage.say(admin, group, f"/kick {member.name}", mention=[member], **details)
    for label in labels:
        await stage.press(admin, stage.find(admin, group, label), label)
    return stage.last(admin, group)
