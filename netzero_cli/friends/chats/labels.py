"""Whether the words before a result may say that it is someone else's."""

import re

from netzero_cli.friends.chats.scores import has_no_name
from netzero_cli.keyboards import narrowed

_END_OF_A_LABEL = re.compile(r"(?:[:：]|\w[*_`]{0,3} ?[-–—])[ *_`|]{0,9}[^\w\x00-\x7f]{0,2} ?\Z")
_EMOJI_CODES = re.compile(r"(?<!\S)(?::[\w+-]{1,40}:){1,20}(?!\S)", re.ASCII)  # :KEKW:, :100:
# A word goes from its first letter or digit, so an emoji is none.
_WORD = re.compile(r"[^\W_]\S*")

_POSSESSIVE = re.compile(r"(\S{1,60}?)(?:['’]s|(?<=s)['’])[\W_]{0,20}")  # Gran's, James'
# What stands before 's, and is no person. `has_no_name` knows the days of the week, and "today".
_NO_PERSON = re.compile(
    r"t?here|it|that|what|who|where|when|why|how|s?he|let|one"  # contractions
    r"|(?:to)?night|morning|afternoon|evening|(?:day|week|month|year)s?|weekend|christmas"
    r"|january|february|march|july|september|october|november|december"  # the others are names too
    r"|\d.*|zero"  # the 24th's, Net Zero's
)

_REPORTING_VERB = re.compile(r"(?:says|said|got|sent)[\W_]{0,20}")
_I = re.compile(r"i(?:['’]ve)?")


def is_label(text: str) -> bool:
    """Return whether text ends as a name before a result does, as in "Bob:" or "Bob -"."""
    return _END_OF_A_LABEL.search(text[-20:]) is not None


def may_be_a_name(text: str) -> bool:
    """Return whether a message's first line is like "Gran:" or "Gran's", and not "Catching up:"."""
    text = _EMOJI_CODES.sub("", text).strip()
    words = _WORD.findall(text)
    if not is_label(text):
        return any(map(_is_possessive, words[-1:]))
    if not words:
        # An emoji may stand for a person. But "):" is what is left of a contact called "Ann :)".
        return not narrowed(text).rpartition(":")[0].isascii()
    if any(map(_is_possessive, words)) or _says_what_another_got(words):
        return True
    return _is_written_as_a_name(words) and not has_no_name(text)


def _is_written_as_a_name(words: list[str]) -> bool:
    if len(words) == 1 or words[-1][0].isupper():
        return True
    return len(words) == 2 and all(_has_no_capital(word[0]) for word in words)


def _has_no_capital(character: str) -> bool:
    """Return whether this is a letter of a script with no capitals, such as Korean or Georgian."""
    return character.isalpha() and not character.isupper() and character.title() == character


def _is_possessive(word: str) -> bool:
    """Return whether a word is like "Gran's", and not like "today's" or "here's"."""
    match = _POSSESSIVE.fullmatch(word.lower())
    return match is not None and not (_NO_PERSON.fullmatch(match[1]) or has_no_name(match[1]))


def _says_what_another_got(words: list[str]) -> bool:
    """Return whether a label is like "Gran says:", and not like "I got:" or "I just got:"."""
    *before, verb = (word.lower() for word in words[-3:])
    return bool(_REPORTING_VERB.fullmatch(verb)) and not any(map(_I.fullmatch, before))
