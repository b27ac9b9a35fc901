"""The live table: a Telegram Mini App that shows a match over a WebSocket."""
