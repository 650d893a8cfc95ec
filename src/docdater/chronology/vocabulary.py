"""The words of English, Italian and German dates, as patterns for lower-case text."""

from collections.abc import Iterable


def any_of(words: Iterable[str]) -> str:
    """A pattern for one of ``words``, trying the longest first."""
    return f"(?:{'|'.join(sorted(words, key=lambda word: (-len(word), word)))})"


def numbered(*spellings: str) -> dict[str, int]:
    """Number each group of spellings, starting at one."""
    return {word: n for n, group in enumerate(spellings, 1) for word in group.split()}


MONTHS = numbered(
    "january jan gennaio gennajo genn gen januar jänner janner jaenner jän",
    "february feb febbraio febbrajo febbr febb februar febr feber",
    "march mar marzo märz marz maerz mär mrz",
    "april apr aprile",
    "may maggio magg mag mai",
    "june jun giugno giu juni",
    "july jul luglio lugl lug juli",
    "august aug agosto ago ag",
    "september sept sep settembre sett set",
    "october oct ottobre ott oktober okt",
    "november nov novembre",
    "december dec dicembre decembre dic dezember dez",
)
ROMAN = numbered(
    *("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi"),
    *("xii", "xiii", "xiv", "xv", "xvi", "xvii", "xviii", "xix", "xx", "xxi"),
)
ORDINALS = ROMAN | numbered(
    "first primo prima erste erstes ersten",
    "second secondo seconda zweite zweites zweiten",
    "third terzo terza dritte drittes dritten",
    "fourth quarto vierte viertes vierten",
    *("fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh", "twelfth"),
    *("thirteenth", "fourteenth", "fifteenth", "sixteenth", "seventeenth"),
    "eighteenth diciottesimo achtzehntes achtzehnten",
    "nineteenth diciannovesimo neunzehntes neunzehnten",
    "twentieth ventesimo zwanzigstes zwanzigsten",
)
# Italian names a century after its hundreds: the Ottocento, or '800, is the nineteenth.
HUNDREDS = numbered(
    *("'100", "'200 duecento", "'300 trecento", "'400 quattrocento", "'500 cinquecento"),
    *("'600 seicento", "'700 settecento", "'800 ottocento", "'900 novecento"),
)
TENS = numbered(
    *("dieci", "venti", "trenta", "quaranta", "cinquanta", "sessanta", "settanta", "ottanta"),
    "novanta",
)
FRACTIONS = numbered(
    "", "half meta halfte haelfte", "third terzo drittel", "quarter quarto viertel"
)
THIRDS = numbered(
    "early beginning start inizio inizi primi principio anfang fruhes fruhe fruhen",
    "mid middle meta mitte",
    "late end fine tardo ende spates spate spaten",
)

MONTH = any_of(MONTHS)
ROMAN_MONTH = any_of(word for word, n in ROMAN.items() if n <= 12)
DAY = r"(?:3[01]|[12]\d|0?[1-9])"
NUMBERED_MONTH = r"(?:1[0-2]|0?[1-9])"
SEASON = (
    "(?:spring|summer|autumn|fall|winter|primavera|estate|autunno|inverno|fruhling|fruehling"
    "|fruhjahr|fruehjahr|sommer|herbst|christmas|easter|natale|pasqua|weihnachten|ostern|pfingsten)"
)
WEEKDAY = (
    "(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|wed|thu(?:rs)?|fri|sat|sun"
    "|(?:lune|marte|mercole|giove|vener)di'?|sabato|domenica"
    "|(?:mon|diens|donners|frei|sams|sonn)tag|mittwoch|sonnabend)"
)
ARTICLE = "(?:the|of|in|on|il|lo|li|di|del|dello|degli|dei|nel|gli|am|im|den|dem|der|des|anno)"
CENTURY = r"(?:century|centuries|cent|c|secol[oi]|secc?|saec|jahrhunderts?|jahrh|jhdt?|jhs?)\.?"
ABOUT = (
    r"(?:circa|cca|ca|c|approximately|approx|about|abt|around|probably|prob|possibly|perhaps"
    r"|verso|(?:intorno|attorno) a(?:l|gli|lla)?|probabilmente|presumibilmente|forse"
    r"|um|etwa|gegen|zirka|ungefahr|vermutlich|wahrscheinlich|wohl)\.?"
)
BEFORE = (
    r"(?:(?:terminus )?ante(?: quem)?|before|bef\.?|pre|until|till|up to|by|not after"
    r"|not? later than|prima(?! meta)(?: della)?|entro|fino al?|anteriore al?"
    r"|non (?:dopo|oltre|post)|vor|bis|spatestens|nicht nach|<=?|≤)"
)
AFTER = (
    r"(?:(?:terminus )?post(?: quem)?|after|aft\.?|since|from|not before|not? earlier than"
    r"|dopo|dal?|dall'|posteriore al?|non (?:prima|ante)|nach|ab|seit|fruhestens|nicht vor|>=?|≥)"
)
OR_EARLIER = "(?:or earlier|or before|o prima|oder fruher)"
OR_LATER = r"(?:or later|or after|onwards?|o dopo|in poi|oder spater|ff\.?)"
BETWEEN = "(?:between|tra|fra|zwischen|von|vom)"
UNTIL = "(?:to|until|till|through|al?|bis(?: zum)?)"
AND = "(?:and|ed?|und|or|o|oppure|oder)"
UNDATED = (
    r"(?:(?:s\.? ?[da]|n\.? ?d|o\.? ?[jd]|k\.? ?a)\.?|n[./]?a\.?|undated|not dated|no date"
    r"|(?:date )?unknown|senza (?:data|anno)|sine (?:data|anno|die)|non datat[oa]"
    r"|(?:data )?(?:sconosciut|ignot)[oa]|ohne (?:datum|jahr)|undatiert|undat\.?"
    r"|(?:datum )?unbekannt|nan|nat|null|none)"
)

# The last four months were also written by their place in the Roman year: 8bre is October.
COUNTED_MONTHS = {
    **{"7": "sep", "8": "oct", "9": "nov", "10": "dec"},
    **{"vii": "sep", "viii": "oct", "ix": "nov", "x": "dec"},
}
COUNTED_MONTH_ENDING = "(?:bre|bris|ber|br)"
WINTER = "(?:winter|inverno)"
# A season holds both its weather's and its astronomical limits, and a movable feast all its days.
SEASON_DAYS = {
    name: days
    for names, days in {
        "spring primavera fruhling fruehling fruhjahr fruehjahr": ((3, 1), (6, 21)),
        "summer estate sommer": ((6, 1), (9, 23)),
        "autumn fall autunno herbst": ((9, 1), (12, 21)),
        "christmas natale weihnachten": ((12, 24), (12, 26)),
        "easter pasqua ostern": ((3, 22), (4, 26)),
        "pfingsten": ((5, 10), (6, 14)),
    }.items()
    for name in names.split()
}
BCE = (
    r"(?:b\.? ?c\.?e|b\.? ?c|a\.?c|av\.? ?c(?:r|risto)?|avanti cristo|a\.e\.v|a\.chr(?:\.n)?"
    r"|v(?:or|\.)? ?chr(?:istus)?|v\.? ?[ud]\.? ?z|before christ)"
)
CE = (
    r"(?:a\.? ?d|c\.?e|d\.?c|dopo cristo|e\.v|p\.chr(?:\.n)?|domini"
    r"|n(?:ach|\.)? ?chr(?:istus)?|(?:n\.? ?)?u\.? ?z)"
)
JULIAN = (
    r"(?:o\.? ?s|old style|julian(?:isch)?(?: calendar)?|st\.v(?:et)?|s\.v|v\.s|a\.st"
    r"|st[iy]l[oi] vet(?:eri|ere|eris)?|alte[nr] stils?|vecchio stile|stile vecchio|giuliano)"
)
GREGORIAN = (
    r"(?:n\.? ?s|new style|gregorian(?:isch|o)?(?: calendar)?|greg|st\.n(?:ov)?|n\.st"
    r"|st[iy]l[oi] nov[oi]|neue[nr] stils?|nuovo stile|stile nuovo)"
)
