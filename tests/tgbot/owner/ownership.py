from ladder import owners, players


async def make_owner(stage, *, replaces_owners=False):
    [user] = stage.people(1)
    await stage.say(user, user.private, "/start")
    secret = await stage.write(owners.open_claim, replaces_owners=replaces_owners)
    player_id = stage.read(players.known, user.id).id
    await stage.write(owners.claim, player_id, secret, stage.clock.now())
    return user
