"""The practice table as tests use it: any fault in the bot, or breach of Discord's limits, fails the test."""

import logging
import re
from contextlib import asynccontextmanager

from bot.practice import script
from bot.practice.commands import invocation
from bot.practice.steps import Post
from bot.practice.table import Table
from tests.loopback import fake_limits

OVERTAKEN = "used, undone or overtaken by play"  # why an old button is refused
_THINKING = 1 << 7
_CALLBACK_CHECKS = {
    4: fake_limits.message_errors,
    7: fake_limits.message_errors,
    8: lambda data: fake_limits.choice_errors(data["choices"]),
    9: fake_limits.modal_errors,
}


def breaches(request):
    """How one request to Discord breaks its limits."""
    body = request.json
    if request.method == "PUT" and request.path.endswith("/commands"):
        return fake_limits.command_errors(body)
    if request.path.endswith("/callback"):
        return _CALLBACK_CHECKS.get(body["type"], lambda data: ())(body.get("data") or {})
    if isinstance(body, dict) and re.search(r"/messages|^/webhooks/", request.path):
        return fake_limits.message_errors(body)
    return ()


def answered(reply):
    return reply.acknowledged and not (reply.response and reply.response.flags.value & _THINKING)


def assert_refused(step, reason):
    """The step was refused, in words that include `reason`. Gives the step."""
    assert reason.strip(), "say why it should be refused"
    assert step.refused, f"accepted: {step.text}"
    assert reason in step.text, f"refused for another reason: {step.text}"
    return step


class _ErrorLog(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.errors = []

    def emit(self, record):
        raised = record.exc_info and record.exc_info[1]
        self.errors.append(raised or AssertionError(f"the bot logged an error: {record.getMessage()}"))


class CheckedTable(Table):
    def __init__(self, *args):
        super().__init__(*args)
        self.uploads = {}
        self.log = _ErrorLog()
        self._errors_seen = self._requests_seen = 0

    @classmethod
    @asynccontextmanager
    async def checked(cls):
        async with cls.open() as table:
            logging.getLogger().addHandler(table.log)
            try:
                table.check()
                yield table
                table.check()
            finally:
                logging.getLogger().removeHandler(table.log)

    async def do(self, text, *, channel=None, files=None, faulty=False):
        """Play script lines and return the last step. Any step before it must be accepted."""
        self.uploads |= files or {}
        step = previous = None
        for _, line in script.lines(text):
            assert not (step and step.refused), f"`{previous}` was refused: {step.text}"
            if played := await self.play(script.parse(line), channel, self.uploads.__getitem__):
                step, previous = played, line
                if not faulty:
                    self.check()
                    assert step.reply is None or answered(step.reply), f"`{line}` got no answer"
        return step

    async def ok(self, text, **how):
        """Like `do`, but the last step must be accepted too."""
        step = await self.do(text, **how)
        assert not step.refused, f"refused: {step.text}"
        return step

    async def refused(self, text, reason, **how):
        """Like `do`, but the last step must be refused, for that reason."""
        return assert_refused(await self.do(text, **how), reason)

    async def complete(self, line, *, channel=None):
        """What autocomplete offers for the last option of `ann> /ram rammer:Agrippa target:Un`, as value: label."""
        channel = channel or self.channel
        server, command = self.server_of(channel), script.parse(line)
        before, option, typed = re.fullmatch(r"(.*)\s([\w-]+):(.*)", command.text).groups()
        name, values = invocation(before, server)
        choices = await server.member(command.user).autocomplete(channel, name, option, typed, **values)
        self.check()
        return {choice["value"]: choice["name"] for choice in choices}

    async def click(self, user, post, label):
        """Press a button on one particular message, live or not."""
        place = self.env.backend.get_channel(post.channel_id)
        server = self._servers.get(place.guild_id, self.server)
        actor = server.member(user).user if post.direct else server.member(user)
        message = self.env.backend.get_message(post.channel_id, post.id)
        button = next(button for button in post.buttons if label in (button.label, button.written))
        step = await self.watch(self.use(actor, message, button), None if post.direct else place)
        self.check()
        return step

    async def restart(self, *, after=0):
        """Stop the bot, let `after` seconds pass, and start another on the same database."""

        async def cycle():
            await self._stop()
            self.env.backend.advance_clock(after)
            self.env.bot = self.bot = self._new_bot()
            await self.env.start()

        step = await self.watch(cycle())
        self.check()
        return step

    def history(self, channel=None):
        """The bot's messages in a channel as they stand now, private ones too, oldest first."""
        backend = self.env.backend
        messages = backend.messages.get((channel or self.channel).id, {}).values()
        return [Post.of(message, backend) for message in messages if self.is_own(message)]

    def board(self, channel=None):
        """The newest pinned message, or None."""
        return next((post for post in reversed(self.history(channel)) if post.pinned), None)

    def take_errors(self):
        """What the bot has raised or logged as an error since the last look. Taking them excuses them."""
        raised, self._errors_seen = self.env.errors_since(self._errors_seen), self.env.error_cursor
        logged, self.log.errors = self.log.errors, []
        return list(dict.fromkeys([*raised, *logged]))

    def check(self):
        requests, self._requests_seen = self.env.http_requests[self._requests_seen :], len(self.env.http_requests)
        broken = [f"{request.method} {request.path}: {fault}" for request in requests for fault in breaches(request)]
        errors = self.take_errors()
        assert not broken, "\n".join(broken)
        if errors:
            raise errors[0]

    async def watch(self, doing, channel=None):
        step = await super().watch(doing, channel)
        for post in step.messages:
            assert len(post.files) <= 10, "a message holds ten files"
            assert all(len(data) <= fake_limits.MAX_FILE for data in post.files.values()), "a file is too large"
        return step
