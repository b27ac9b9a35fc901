"""What players are told while the owner has stopped new deals."""

from tgbot.language import phrase

STOPPED = phrase("New games are stopped for maintenance. {line}")
OFFER_IS_OFF = phrase("The offer is off: new games were stopped for maintenance.")
ON_HOLD = phrase("On hold for maintenance. It goes on afterwards, and I will tell its players.")
