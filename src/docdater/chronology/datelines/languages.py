"""The words of datelines that Babel lacks, in lower case and without accents.

Spaces part the entries, and a hyphen joins the words of one. In ``months``, ``weekdays`` and
``ordinals``, commas part the first from the second and so on. To add a language, add its entry
to ``LANGUAGES`` under Babel's code for it.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Language:
    months: str
    weekdays: str
    ordinals: str
    fixed_feasts: dict[tuple[int, int], str]
    """By month and day."""
    movable_feasts: dict[int, str]
    """By days after Easter Sunday."""
    julian: str
    gregorian: str
    articles: str
    """May open a date: *den* 3. Mai."""
    links: str
    """Only join the parts of a date: 3rd *of* May."""
    alternatives: str
    year_words: str
    times: str
    seasons: str
    streets: str
    greetings: str
    farewells: str
    prose: str
    """Common in sentences and rare in addresses."""


ENGLISH = Language(
    months="janry jnry jny, febry fby, mch mrch, ap apl, maye, , jly, , , , , dcr",
    weekdays="munday, teusday tusday, wensday wendesday, thirsday, fryday, saterday, sonday",
    ordinals="first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, eleventh,"
    " twelfth, thirteenth, fourteenth, fifteenth, sixteenth, seventeenth, eighteenth, nineteenth,"
    " twentieth, twenty-first, twenty-second, twenty-third, twenty-fourth, twenty-fifth,"
    " twenty-sixth, twenty-seventh, twenty-eighth, twenty-ninth, thirtieth, thirty-first",
    fixed_feasts={
        (1, 1): "new-years-day new-year-s-day new-year-day",
        (1, 6): "epiphany twelfth-day",
        (2, 2): "candlemas candlemas-day",
        (2, 14): "valentine-s-day st-valentine-s-day valentines-day",
        (3, 25): "lady-day",
        (5, 1): "may-day",
        (6, 24): "midsummer-day",
        (8, 1): "lammas lammas-day",
        (9, 29): "michaelmas michaelmas-day",
        (11, 1): "all-saints-day",
        (11, 11): "martinmas",
        (12, 24): "christmas-eve xmas-eve",
        (12, 25): "christmas christmas-day xmas xmas-day",
        (12, 26): "boxing-day",
        (12, 31): "new-years-eve new-year-s-eve",
    },
    movable_feasts={
        -47: "shrove-tuesday",
        -46: "ash-wednesday",
        -7: "palm-sunday",
        -3: "maundy-thursday",
        -2: "good-friday",
        -1: "easter-eve holy-saturday",
        0: "easter easter-day easter-sunday",
        1: "easter-monday",
        2: "easter-tuesday",
        39: "ascension-day",
        49: "whitsunday whit-sunday pentecost",
        50: "whitmonday whit-monday",
        51: "whit-tuesday",
        56: "trinity-sunday",
    },
    julian="o-s old-style",
    gregorian="n-s new-style",
    articles="the this ye",
    links="of day in-the-year",
    alternatives="or and",
    year_words="year a-d ad our-lord",
    times="morning morn mornng morng mg afternoon aftn evening even eveng evng evg eve night noon"
    " midnight morg aft aftern ev nt late early",
    seasons="spring summer autumn winter",
    streets="street st road rd square sq place terrace lane avenue ave row crescent gardens box",
    greetings="dear my-dear dearest my-dearest sir sirs madam gentlemen my-lord honoured",
    farewells="yours yrs sincerely truly faithfully affectionately respectfully obediently servant"
    " affectionate sincere obedient humble very most ever given-at written-at",
    prose="on since until till by for from about before after last next dated to with you your we"
    " he she it they his her my me is was were are be been will would shall have has had that"
    " which but not if as when letter born died see received",
)
ITALIAN = Language(
    months="genaro gennaro gennajo genaio zenaro, febraro febbraro febbrajo febraio, , , magio"
    " maggo, giugnio zugno, lulio luio, ag, setembre, otobre, , decembre",
    weekdays=", , mercordi mercore, , , sabbato, dominica",
    ordinals="primo p-mo",
    fixed_feasts={
        (1, 1): "capodanno capo-d-anno",
        (1, 6): "epifania",
        (8, 15): "ferragosto",
        (11, 1): "ognissanti",
        (12, 24): "vigilia-di-natale",
        (12, 25): "natale giorno-di-natale",
    },
    movable_feasts={
        -46: "mercoledi-delle-ceneri",
        -7: "domenica-delle-palme",
        -3: "giovedi-santo",
        -2: "venerdi-santo",
        -1: "sabato-santo",
        0: "pasqua domenica-di-pasqua giorno-di-pasqua",
        1: "pasquetta lunedi-di-pasqua lunedi-dell-angelo",
        49: "pentecoste",
    },
    julian="stile-vecchio vecchio-stile",
    gregorian="stile-nuovo nuovo-stile",
    articles="il li l lo a ai alli addi adi a-di ad-di il-di questo",
    links="di del dell",
    alternatives="o e",
    year_words="anno",
    times="mattina mattino pomeriggio sera notte",
    seasons="primavera estate autunno inverno",
    streets="via viale piazza corso vicolo",
    greetings="caro cara carissimo carissima egregio gentile illustre illustrissimo eccellenza"
    " mio-caro mia-cara molto",
    farewells="tuo tua suo vostro servitore servo devotissimo affezionatissimo saluti aff mo",
    prose="nel nella dal dopo fino entro per che non sono era ho ha abbiamo lettera scorso si",
)
GERMAN = Language(
    months="janner jaenner jenner, feber hornung, maerz merz mrz, aprill, , juny, , , , , ,"
    " christmonat",
    weekdays="mondtag, dinstag dienstags, mittwochs mitwoch, , freytag, sonnabend, sontag",
    ordinals="ersten, zweiten, dritten",
    fixed_feasts={
        (1, 1): "neujahr neujahrstag",
        (1, 6): "dreikonigstag",
        (2, 2): "lichtmess",
        (6, 24): "johannistag",
        (9, 29): "michaelis michaelistag",
        (11, 1): "allerheiligen",
        (11, 2): "allerseelen",
        (12, 24): "heiligabend heiliger-abend weihnachtsabend",
        (12, 25): "weihnachten weihnachtstag christtag",
        (12, 31): "silvester sylvester silvesterabend sylvesterabend",
    },
    movable_feasts={
        -46: "aschermittwoch",
        -7: "palmsonntag",
        -3: "grundonnerstag",
        -2: "karfreitag charfreitag charfreytag",
        -1: "karsamstag charsamstag",
        0: "ostern ostersonntag oster-sonntag",
        1: "ostermontag oster-montag",
        2: "osterdienstag",
        39: "himmelfahrt himmelfahrtstag",
        49: "pfingsten pfingstsonntag pfingst-sonntag",
        50: "pfingstmontag pfingst-montag",
        60: "fronleichnam",
    },
    julian="a-st alten-stils alter-stil",
    gregorian="n-st neuen-stils neuer-stil",
    articles="den dem d am im",
    links="des",
    alternatives="oder und u",
    year_words="jahr jahre jahres jahreszahl",
    times="fruh morgens morgen vormittag vormittags mittag mittags nachmittag nachmittags abend"
    " abends abd nacht nachts",
    seasons="fruhling fruhjahr sommer herbst",
    streets="strasse str gasse platz",
    greetings="lieber liebe liebster liebste mein-lieber meine-liebe verehrter verehrte"
    " hochverehrter geehrter sehr-geehrter hochgeehrter theurer teurer",
    farewells="ihr ihre dein deine ergebener ergebenster ergebenst herzlichst gegeben",
    prose="vom seit bis zum zur fur mit nach ich du sie wir er es ist war wird bin habe hat nicht"
    " dass brief ein eine ihren ihrem",
)
FRENCH = Language(
    months="janv, febvrier fev, , apvril, , juing, juill, aoust, , , , ",
    weekdays=", , mecredi, jeudy, vendredy, samedy, ",
    ordinals="premier ier",
    fixed_feasts={(1, 1): "jour-de-l-an", (11, 1): "toussaint", (12, 25): "noel jour-de-noel"},
    movable_feasts={
        -47: "mardi-gras",
        -46: "mercredi-des-cendres",
        -7: "dimanche-des-rameaux",
        -3: "jeudi-saint",
        -2: "vendredi-saint",
        -1: "samedi-saint",
        0: "paques jour-de-paques dimanche-de-paques",
        1: "lundi-de-paques",
        49: "pentecote",
        50: "lundi-de-pentecote",
    },
    julian="v-s vieux-style",
    gregorian="nouveau-style",
    articles="le ce",
    links="de jour",
    alternatives="ou et",
    year_words="annee l-an",
    times="matin midi soir nuit",
    seasons="printemps automne hiver",
    streets="rue boulevard quai",
    greetings="cher chere mon-cher ma-chere monsieur madame",
    farewells="votre devoue serviteur fait-a",
    prose="depuis jusqu avant apres pour dans je vous nous elle est etait ai que qui pas lettre",
)
SPANISH = Language(
    months="henero, hebrero, , , , , jullio, , setiembre, otubre, , deziembre",
    weekdays="",
    ordinals="primero",
    fixed_feasts={
        (1, 1): "ano-nuevo",
        (1, 6): "dia-de-reyes",
        (12, 24): "nochebuena",
        (12, 25): "navidad dia-de-navidad",
        (12, 31): "nochevieja",
    },
    movable_feasts={
        -46: "miercoles-de-ceniza",
        -7: "domingo-de-ramos",
        -3: "jueves-santo",
        -2: "viernes-santo",
        0: "pascua domingo-de-pascua domingo-de-resurreccion",
        1: "lunes-de-pascua",
        49: "pentecostes",
    },
    julian="estilo-antiguo",
    gregorian="estilo-nuevo",
    articles="el hoy",
    links="dias del-mes",
    alternatives="y",
    year_words="ano",
    times="manana tarde noche por-la-manana por-la-tarde por-la-noche",
    seasons="verano otono invierno",
    streets="calle plaza avenida",
    greetings="querido querida mi-querido mi-querida estimado estimada muy senor",
    farewells="suyo tuyo servidor afectisimo atentamente fecha-en dada-en",
    prose="desde hasta para por con fue he su carta recibi",
)
DUTCH = Language(
    months="louwmaand, sprokkelmaand, lentemaand maert, grasmaand, bloeimaand mey meij, zomermaand"
    " junij, hooimaand julij, oogstmaand, herfstmaand, wijnmaand, slachtmaand, wintermaand",
    weekdays="maendag, dingsdag, , , vrydag, zaturdag saterdag, sondag",
    ordinals="eerste",
    fixed_feasts={
        (1, 1): "nieuwjaarsdag",
        (12, 25): "kerstmis kerstdag eerste-kerstdag",
        (12, 26): "tweede-kerstdag",
        (12, 31): "oudejaarsdag oudejaarsavond",
    },
    movable_feasts={
        -2: "goede-vrijdag",
        0: "pasen paschen paaszondag eerste-paasdag",
        1: "paasmaandag tweede-paasdag",
        39: "hemelvaartsdag",
        49: "pinksteren",
        50: "pinkstermaandag tweede-pinksterdag",
    },
    julian="oude-stijl",
    gregorian="nieuwe-stijl",
    articles="desen dezen",
    links="van",
    alternatives="",
    year_words="jaar",
    times="ochtend middag avond",
    seasons="lente zomer herfst",
    streets="straat gracht plein laan",
    greetings="beste lieve waarde geachte mijnheer mijn-heer",
    farewells="hoogachtend dienaar groeten actum",
    prose="op sinds tot voor ik wij het een heb niet dat uw",
)
LATIN = Language(
    months="januarius januarias januariis, februarius februarias februariis, martius martias"
    " martiis, apriles aprilibus, maius maias maiis majas maji maij, junius junias juniis, julius"
    " julias juliis quintilis quintiles, augustas augustis sextilis sextiles, septembres"
    " septembribus, octobres octobribus, novembres novembribus, decembres decembribus",
    weekdays="die-lunae feria-secunda, die-martis feria-tertia, die-mercurii feria-quarta,"
    " die-jovis feria-quinta, die-veneris feria-sexta, die-saturni sabbati, die-solis dominico",
    ordinals="prima, secundo secunda, tertio tertia tertium, quarto quarta quartum, quinto quinta"
    " quintum, sexto sexta sextum, septimo septima septimum, octavo octava octavum, nono nonum,"
    " decimo decima decimum, undecimo, duodecimo, decimo-tertio tertio-decimo, decimo-quarto"
    " quarto-decimo, decimo-quinto quinto-decimo, decimo-sexto sexto-decimo, decimo-septimo"
    " septimo-decimo, decimo-octavo, decimo-nono, vicesimo vigesimo",
    fixed_feasts={(11, 1): "festo-omnium-sanctorum", (12, 25): "nativitate-domini natali-domini"},
    movable_feasts={-7: "dominica-palmarum", 0: "pascha paschae", 49: "die-pentecostes"},
    julian="st-v st-vet s-v stilo-veteri stylo-veteri stilo-vetere styli-veteris stilo-antiquo",
    gregorian="st-n st-nov s-n stilo-novo stylo-novo styli-novi",
    articles="die ante-diem ipsis",
    links="mensis mense",
    alternatives="vel",
    year_words="anno-domini anno-salutis anno-christi ao",
    times="mane vesperi",
    seasons="",
    streets="",
    greetings="salutem clarissime",
    farewells="vale tuus datum data dabam",
    prose="qui quae vixit annos annis obiit natus sub depositus deposita",
)
LANGUAGES = {
    "en": ENGLISH,
    "it": ITALIAN,
    "de": GERMAN,
    "fr": FRENCH,
    "es": SPANISH,
    "nl": DUTCH,
    "la": LATIN,
}

ORDINAL_ENDINGS = "st nd rd th d t h ten te ter tn sten ste den de en er ere re e eme me mo o"
# The last four months were also written by their place in the Roman year: 8bre is October.
COUNTED_MONTH_ENDINGS = "bre bris ber br bri mbre mbris"
FIXED_DAYS = {
    "kalends": "kal kl cal kalend calend kalendas kalendis calendas calendis kalends calends",
    "nones": "non nonas nonis nones",
    "ides": "id eid idus idib idibus ides",
}
# Romans counted both ends, so the day before is the second.
DAY_COUNTS = {2: "pridie prid pr", 0: "postridie"}
POSTMARK_MONTHS = "ja, fe, mr, ap, my, ju, jy, au, sp se, oc, no, de"
NUMBERINGS = "no nr n numbered number nummeriert numeriert nummer numero numerata numerote"
