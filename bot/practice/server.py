"""A simulated server, whose members, roles and channels appear when they are first named."""

from collections.abc import Iterable

import discord
from simcord import ChannelHandle, Env, MemberActor, RoleHandle, UserHandle

MANAGER = "gm"
PLAYERS = ("ann", "bob")


class Server:
    """It begins with `gm`, who alone has Manage Server, `ann`, `bob` and a channel called `table`."""

    def __init__(self, env: Env, name: str) -> None:
        self.env = env
        self.guild = env.create_guild(name)
        self.members: dict[str, MemberActor] = {}
        self.guild.create_role("GM", permissions=discord.Permissions(manage_guild=True))
        self.member(MANAGER, roles=["GM"])
        for player in PLAYERS:
            self.member(player)
        self.table = self.channel("table")

    def member(self, name: str, roles: Iterable[str] = ()) -> MemberActor:
        """The member of that name, who gains any `roles`. A name is the same person on every server."""
        if name not in self.members:
            self.members[name] = self.guild.add_member(self._user(name))
        for role in roles:
            self.env.backend.add_member_role(self.guild.id, self.members[name].id, self.role(role).id)
        return self.members[name]

    def role(self, name: str) -> RoleHandle:
        return (
            self.guild.default_role
            if name == "everyone"
            else self.guild.roles.get(name) or self.guild.create_role(name)
        )

    def channel(self, name: str) -> ChannelHandle:
        return self.guild.channels.get(name) or self.guild.create_text_channel(name)

    def thread(self, name: str) -> ChannelHandle:
        """The thread of that name under the table's channel."""
        if not any(thread.name == name for thread in self.table.threads):
            self.env.backend.create_thread(self.table.id, name, self.member(MANAGER).id)
        return next(thread for thread in self.table.threads if thread.name == name)

    def _user(self, name: str) -> UserHandle:
        known = next((user for user in self.env.backend.users.values() if user.name == name and not user.bot), None)
        return UserHandle(self.env, known) if known else self.env.create_user(name)
