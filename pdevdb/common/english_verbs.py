"""The forms of an English verb: irregular, with a doubled consonant, and in British and American spelling.

A rule may give a form that nobody writes, such as `visitted`, since no text has it. It must not give another verb's.
"""

import re

# Each verb with its past forms. A + stands for the regular ones, where they are in use too.
_TABLE = """
abide abode +, arise arose arisen, awake awoke awoken +, be was were been, bear bore borne born, beat beaten,
bend bent, bereave bereft +, beseech besought +, bet +, bid bade bidden, bind bound, bite bit bitten, bleed bled,
bless blest +, blow blew blown, break broke broken, breed bred, bring brought, build built, burn burnt +, burst,
bust +, buy bought, cast, catch caught, chide chid chidden +, choose chose chosen, clap clapt +,
cleave cleft clove cloven +, cling clung, clothe clad +, come came, cost +, creep crept, crow +, curse curst +, cut,
deal dealt, dig dug, dive dove +, do did done, draw drew drawn, dream dreamt +, drink drank drunk, drive drove driven,
dwell dwelt +, eat ate eaten, fall fell fallen, feed fed, feel felt, fight fought, find found, fit +, flee fled,
fling flung, fly flew flown +, forbid forbade forbad forbidden, forsake forsook forsaken, freeze froze frozen,
get got gotten, gild gilt +, gird girt +, give gave given, go went gone, grind ground, grow grew grown, hang hung +,
have had, hear heard, heave hove +, hew hewn +, hide hid hidden, hit, hold held, hurt, keep kept, kneel knelt +,
knit +, know knew known, lade laden +, lay laid, lead led, lean leant +, leap leapt +, learn learnt +, leave left,
lend lent, let, lie lay lain +, light lit +, lose lost, make made, mean meant, meet met, melt molten +, mow mown +,
pay paid +, pen pent +, plead pled +, prove proven +, put, quit +, read, rend rent, rid +, ride rode ridden,
ring rang rung +, rise rose risen, rive riven +, run ran, saw sawn +, say said, see saw seen, seek sought, sell sold,
send sent, set, sew sewn +, shake shook shaken, shave shaven +, shear shore shorn +, shed, shine shone +, shit shat +,
shoe shod +, shoot shot, show shown +, shrink shrank shrunk shrunken, shrive shrove shriven +, shut, sing sang sung,
sink sank sunk sunken, sit sat, slay slew slain +, sleep slept, slide slid, sling slung, slink slunk +, slit,
smell smelt +, smite smote smitten, sneak snuck +, sow sown +, speak spoke spoken, speed sped +, spell spelt +,
spend spent, spill spilt +, spin spun, spit spat +, split, spoil spoilt +, spread, spring sprang sprung, stand stood,
stave stove +, steal stole stolen, stick stuck, sting stung, stink stank stunk, strew strewn +, stride strode stridden,
strike struck stricken, string strung, strive strove striven +, swear swore sworn, sweat +, sweep swept,
swell swollen +, swim swam swum, swing swung, take took taken, teach taught, tear tore torn, tell told, think thought,
thrive throve thriven +, throw threw thrown, thrust, tread trod trodden +, wake woke woken +, wear wore worn,
weave wove woven +, wed +, weep wept, wet +, win won, wind wound +, work wrought +, wring wrung, write wrote written,
begin began begun
"""
_PASTS = {verb: pasts for verb, *pasts in map(str.split, _TABLE.split(","))}
_PRESENTS = {"be": ["am", "is", "are", "being"], "have": ["has", "having"], "singe": ["singes", "singeing"]}
_SHORT_PREFIXES = ("be", "co", "de", "in", "re", "un", "up")

_SPELLING_RULES = (
    (r"(?<=\w{3})([iy])se$", r"\1ze"),
    (r"(?<=\w{3})([iy])ze$", r"\1se"),
    (r"(?<=\w{3})our$", "or"),
    (r"(?<=\w{3})or$", "our"),
    (r"(?<=\w{2}[bt])re$", "er"),
    (r"(?<=\w{2})ogue$", "og"),
    (r"(?<=\w{2})og$", "ogue"),
)
_SPELLING_PAIRS = """
appal appall, centre center, cheque check, distil distill, draught draft, enquire inquire, enrol enroll,
enthral enthrall, fulfil fulfill, grey gray, instal install, instil instill, licence license, manoeuvre maneuver,
mitre miter, mould mold, moult molt, plough plow, practise practice, programme program, smoulder smolder
"""
_PAIRS = [pair.split() for pair in _SPELLING_PAIRS.split(",")]

_ENDS_SHORT = re.compile(r"(?:^|[^aeiou]|qu)[aeiouy][^aeiouwxy]$")  # stop and equip, but not seat or show
_SYLLABLE = re.compile(r"[aeiou]+|(?<=[^aeiou])y")


def english_forms(verb: str) -> set[str]:
    """Return every form of a verb of one word, in lower case."""
    forms: set[str] = set()
    for spelling in _spellings(verb):
        forms |= {spelling, *_present_forms(spelling), *_past_forms(spelling)}
    return forms


def _spellings(verb: str) -> set[str]:
    by_rule = {re.sub(ending, other, verb) for ending, other in _SPELLING_RULES}
    listed = {spelling for pair in _PAIRS if verb in pair for spelling in pair}
    return by_rule | listed | {verb}


def _present_forms(verb: str) -> list[str]:
    if verb in _PRESENTS:
        return _PRESENTS[verb]
    if verb.endswith("ie"):
        return [verb + "s", verb[:-2] + "ying", verb + "ing"]
    if verb.endswith(("ee", "oe", "ye")):
        return [verb + "s", verb + "ing"]
    if verb.endswith("e"):  # ageing and queueing keep the e, as well as losing it
        return [verb + "s", verb[:-1] + "ing", verb + "ing"]
    participles = [stem + "ing" for stem in _stems(verb)]
    if re.search("[^aeiou]y$", verb):
        return [verb[:-1] + "ies", *participles]
    if verb.endswith(("s", "x", "z", "sh")):
        return [stem + "es" for stem in _stems(verb)] + participles
    if verb.endswith(("ch", "o")):  # watches and echoes, but stomachs and radios
        return [verb + "es", verb + "s", *participles]
    return [verb + "s", *participles]


def _past_forms(verb: str) -> list[str]:
    if verb in _PASTS:
        irregular = [form for form in _PASTS[verb] if form != "+"]
        return irregular + _regular_pasts(verb) if "+" in _PASTS[verb] else irregular
    return _regular_pasts(verb) + _compound_pasts(verb)


def _regular_pasts(verb: str) -> list[str]:
    if verb.endswith("e"):
        return [verb + "d"]
    if re.search("[^aeiou]y$", verb):
        return [verb[:-1] + "ied"]
    return [stem + "ed" for stem in _stems(verb)]


def _compound_pasts(verb: str) -> list[str]:
    """Return the forms that a verb such as overtake or baby-sit has from its last part."""
    for cut in range(2, len(verb) - 1):
        prefix, base = verb[:cut], verb[cut:]
        is_prefix = cut > 2 or prefix in _SHORT_PREFIXES
        if is_prefix and base in _PASTS and base != "be" and verb != "belie":
            return [prefix + form for form in _PASTS[base] if form != "+"]
    return []


def _stems(verb: str) -> list[str]:
    """Return what stands before -ed and -ing."""
    if re.search("[aeiou]c$", verb):
        return [verb, verb + "k"]
    if not _ENDS_SHORT.search(verb) and not re.search("[iu][ae]l$", verb):  # dialled, fuelled
        return [verb]
    doubled = verb + verb[-1]
    # One syllable always doubles: hoped is not hop's. In more, that depends on the stress and on the country.
    is_one_syllable = len(_SYLLABLE.findall(verb)) == 1 and not re.search("[iu][ae]l$|s$", verb)
    return [doubled] if is_one_syllable else [verb, doubled]
