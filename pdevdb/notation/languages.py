"""The closed word classes and verb endings of the languages that have a pattern dictionary."""

from dataclasses import dataclass

DETERMINER_MARKERS = {"refldet", "posdet", "possdet", "det"}


@dataclass(frozen=True, eq=False)
class Language:
    """What the grammar needs to know of a language; words that it does not list are read by their position."""

    prepositions: frozenset[str]
    particles: frozenset[str]
    determiners: frozenset[str]
    auxiliaries: frozenset[str]  # With negations and clitics: the words that may stand before the verb.
    infinitives: tuple[str, ...]  # Endings that come off the lemma, longest first.
    endings: frozenset[str]  # Endings that go on the stem.


def _language(
    prepositions: str = "",
    particles: str = "",
    determiners: str = "",
    auxiliaries: str = "",
    infinitives: str = "",
    endings: str = "",
) -> Language:
    return Language(
        frozenset(prepositions.split()),
        frozenset(particles.split()),
        frozenset(determiners.split()) | DETERMINER_MARKERS,
        frozenset(auxiliaries.split()),
        tuple(infinitives.split()),
        frozenset(endings.split()),
    )


ENGLISH = _language(
    prepositions="""aboard about above across after against along alongside amid among amongst around as at before
        behind below beneath beside between beyond by despite down during for from in inside into like near of off on
        onto out outside over past per round since than through throughout till to toward towards under underneath
        until up upon via with within without amidst concerning except including regarding unto""",
    particles="""aback about across ahead along apart around aside away back behind by down forth forward in off on out
        over round through together under up""",
    determiners="a an the my your his her its our their one's someone's somebody's some any no this that these those",
    auxiliaries="""be is are was were been being have has had do does did will would shall should can cannot could may
        might must not never n't don't doesn't didn't won't can't couldn't wouldn't""",
)
ITALIAN = _language(
    prepositions="""a ad al allo alla ai agli alle attraverso come con contro da dal dallo dalla dai dagli dalle dentro
        di del dello della dei degli delle dietro fra in nel nello nella nei negli nelle per presso senza sopra sotto su
        sul sullo sulla sui sugli sulle tra verso""",
    particles="addosso avanti dentro fuori giù indietro su via",
    determiners="il lo la i gli le un uno una suo sua suoi sue proprio propria",
    auxiliaries="non si se ne ci è ha essere avere",
    infinitives="arsi ersi irsi iare are ere ire rre",
    endings="a e ia isce ano ono iano iscono are ere ire arsi ersi irsi ato uto ito ce cono",
)
SPANISH = _language(
    prepositions="a al ante bajo como con contra de del desde en entre hacia hasta para por según sin sobre tras",
    particles="abajo adelante arriba atrás fuera",
    determiners="el la los las un una unos unas su sus",
    auxiliaries="no se le les lo es ha ser estar haber",
    infinitives="arse erse irse ar er ir ír",
    endings="a e an en ye yen ar er ir arse erse irse ado ido",
)
DUTCH = _language(
    prepositions="aan achter als bij door in met na naar om onder op over tegen tot tussen uit van voor zonder",
    particles="aan achter af bij binnen door in mee na neer om onder op over samen terug toe uit vast voor weg",
    determiners="de het een zijn haar hun geen",
    auxiliaries="niet zich is heeft wordt kan zal",
    infinitives="en n",
    endings="t en de te den ten",
)
CROATIAN = _language(
    prepositions="bez do iz između k ka kao kod kroz na nad o od oko po pod pred preko prema protiv s sa u uz za zbog",
    determiners="svoj svoja svoje svoju",
    auxiliaries="ne se si je su",
    infinitives="ivati ovati jeti ati eti iti uti ti ći",
    endings="a e i u je ju aju uje uju ije iju ava iva",
)
UNLISTED = _language()

LISTED = {
    ("en", "eng", "english"): ENGLISH,
    ("it", "ita", "italian"): ITALIAN,
    ("es", "spa", "spanish"): SPANISH,
    ("nl", "nld", "dutch"): DUTCH,
    ("hr", "hrv", "hbs", "croatian"): CROATIAN,
}
_BY_NAME = {name: language for names, language in LISTED.items() for name in names}


def find_language(name: str | None) -> Language:
    """Look a language up by its ISO code or English name; English when none is given."""
    return _BY_NAME.get(name.lower(), UNLISTED) if name else ENGLISH
