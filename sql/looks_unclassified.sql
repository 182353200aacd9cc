-- Whether a label or a gloss reads like "none of the above", in one of several languages. It is a reason to ask.
CREATE MACRO detail.looks_unclassified(text) AS
    coalesce(regexp_matches(
        -- Its words in plain lower case, also where they are joined as in NoneOfThese.
        trim(regexp_replace(
            strip_accents(lower(regexp_replace(text, '(\p{Ll})(\p{Lu})', '\1 \2', 'g'))), '[^\pL]+', ' ', 'g'
        )),
        -- A phrase anywhere in it.
        '(^| )(none of (the )?(above|these|those|senses|meanings|patterns|options|listed|given)'
        || '|no (other |listed )?(sense|meaning|pattern) (fits|applies|matches)|not listed (above|here)'
        || '|(none|nothing|neither) (fits?|apply|applies|matches)$|(has|with) a different (sense|meaning)$'
        || '|(sense|meaning|pattern) (is )?not (listed|covered|in the)|(fit|match) any of the (above|senses|patterns)'
        || '|keine[rs]? (passt|trifft zu)|keine passende bedeutung'
        || '|keine[rs]? (der (oben|genannten|obigen|bedeutungen)|davon|von diesen)|nichts davon'
        || '|aucune? (de ces|des (sens|reponses|propositions))|ningun[oa] de (l[oa]s anteriores|est[oa]s)'
        || '|nessun[oa] (dei precedenti|delle precedenti|di quest[ie])|nenhuma? d[oa]s anteriores'
        || '|geen van (deze|bovenstaande)|zadn[yae] z (uvedenych|nich|techto)|zadne z powyzszych|ничего из|ни од[а-я]+ из)'
        || '( |$)'
        -- Or its beginning.
        || '|^none of th(e|em)( |$)|^no ((suitable|matching|fitting|appropriate) )?(sense|meaning|pattern|definition)$'
        -- Or the whole of it: a word for other or unclear, perhaps with a word for sense.
        || '|^((some|any|an|eine?|une?|una|een|sense|sens) )?'
        || '(others?|another|misc|miscellaneous|none|nota|unclear|not clear|unknown|unassignable|unassigned'
        || '|no match|no sense|not applicable|not listed|something else'
        || '|no ?fit|nomatch|does ?n[o ]?t fit|neither|unk|oov|residual|(a )?(new|different) (sense|meaning)'
        || '|not in (the )?(list|dictionary|inventory)|can ?not be determined|keins'
        || '|(etwas )?andere[rsn]?|sonstige[rs]?|keine|unklar|autres?|aucune?|otr[oa]s?|ningun[oa]|altr[oaie]'
        || '|nessun[oa]|outr[oa]s?|anders|overige?|jin[yae]|ostatni|inn[yae]|ostalo|drug[oi]|annan|annat|annet'
        || '|andet|ovrig[at]?|muu|egyeb|diger|друго[ейи]|прочее|иное|其他|其它|その他)'
        || '( (senses?|meanings?|uses?|usage|patterns?|bedeutung(en)?|sens|sentido|significa[dt]o|senso|betekenis'
        || '|vyznam|znaczenie|betydelse|значение|unclear|other|none|(please )?specify))*$'
    ), false);
