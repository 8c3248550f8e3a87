"""What every rule system is built from. `engine` plays actions; `phases` and `edits` have those that all share."""

from bot.rules.core import edits, enlist
from bot.rules.core.chart import Chart, Marker
from bot.rules.core.checks import Check, Checked, Modifier
from bot.rules.core.data import Scenario, Topic, load, load_classes
from bot.rules.core.dice import Dice, Faces
from bot.rules.core.drafts import AnyChooser, AnyDraft, Chooser, Classes, Count, Draft, NewName, Side, Units
from bot.rules.core.fields import YES_NO, Field, Value, one_of, optional, whole
from bot.rules.core.hexes import Hex
from bot.rules.core.model import Model
from bot.rules.core.names import fold, items, matching, pick, spelt, tidy, valid_name
from bot.rules.core.options import Candidate, Command, Option, Reason, bonus, usually
from bot.rules.core.parties import Actor, Party, Player
from bot.rules.core.pickup import FormField, PickupAction, Staged, pickup_names
from bot.rules.core.play import AnyPlay, Context, Play, stated
from bot.rules.core.procedure import Action, Ask, Batch, Choice, Offer, Outlook, Question, Step, Steps, always
from bot.rules.core.refusal import Refusal
from bot.rules.core.ruling import Change, Roll, Ruling, Section
from bot.rules.core.standing import Preset
from bot.rules.core.state import MAX_POINTS, SETUP, AnyGame, Game, Stamp, Unit, UnitClass, Verdict
from bot.rules.core.system import AnySystem, Fact, Phase, System
from bot.rules.core.words import listed, percent, plural, shown, signed

__all__ = [
    "MAX_POINTS",
    "SETUP",
    "YES_NO",
    "Action",
    "Actor",
    "AnyChooser",
    "AnyDraft",
    "AnyGame",
    "AnyPlay",
    "AnySystem",
    "Ask",
    "Batch",
    "Candidate",
    "Change",
    "Chart",
    "Check",
    "Checked",
    "Choice",
    "Chooser",
    "Classes",
    "Command",
    "Context",
    "Count",
    "Dice",
    "Draft",
    "Faces",
    "Fact",
    "Field",
    "FormField",
    "Game",
    "Hex",
    "Marker",
    "Model",
    "Modifier",
    "NewName",
    "Offer",
    "Option",
    "Outlook",
    "Party",
    "Phase",
    "PickupAction",
    "Play",
    "Player",
    "Preset",
    "Question",
    "Reason",
    "Refusal",
    "Roll",
    "Ruling",
    "Scenario",
    "Section",
    "Side",
    "Staged",
    "Stamp",
    "Step",
    "Steps",
    "System",
    "Topic",
    "Unit",
    "UnitClass",
    "Units",
    "Value",
    "Verdict",
    "always",
    "bonus",
    "edits",  # importing an action registers its tag, so that scenarios and stored ones open
    "enlist",
    "fold",
    "items",
    "listed",
    "load",
    "load_classes",
    "matching",
    "one_of",
    "optional",
    "percent",
    "pick",
    "pickup_names",
    "plural",
    "shown",
    "signed",
    "spelt",
    "stated",
    "tidy",
    "usually",
    "valid_name",
    "whole",
]
