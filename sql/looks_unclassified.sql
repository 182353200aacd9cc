-- Whether a label or a gloss reads like "none of the above", in one of several languages. It is a reason to ask.
CREATE MACRO detail.looks_unclassified(text) AS
    coalesce(regexp_matches(
        trim(regexp_replace(strip_accents(lower(text)), '[^\pL]+', ' ', 'g')),
        -- A phrase anywhere in it.
        '(^| )(none of (the )?(above|these|those|senses|meanings|patterns|options|listed|given)'
        || '|no (other |listed )?(sense|meaning|pattern) (fits|applies|matches)|not listed (above|here)'
        || '|keine[rs]? (der (oben|genannten|obigen|bedeutungen)|davon|von diesen)|nichts davon'
        || '|aucune? (de ces|des (sens|reponses|propositions))|ningun[oa] de (l[oa]s anteriores|est[oa]s)'
        || '|nessun[oa] (dei precedenti|delle precedenti|di quest[ie])|nenhuma? d[oa]s anteriores'
        || '|geen van (deze|bovenstaande)|zadn[yae] z (uvedenych|nich|techto)|zadne z powyzszych|ничего из|ни од[а-я]+ из)'
        || '( |$)'
        -- Or the whole of it: a word for other or unclear, perhaps with a word for sense.
        || '|^((some|any|an|eine?|une?|una|een|sense|sens) )?'
        || '(others?|another|misc|miscellaneous|none|nota|unclear|not clear|unknown|unassignable|unassigned'
        || '|no match|no sense|not applicable|not listed|something else'
        || '|(etwas )?andere[rsn]?|sonstige[rs]?|keine|unklar|autres?|aucune?|otr[oa]s?|ningun[oa]|altr[oaie]'
        || '|nessun[oa]|outr[oa]s?|anders|overige?|jin[yae]|ostatni|inn[yae]|ostalo|drug[oi]|annan|annat|annet'
        || '|andet|ovrig[at]?|muu|egyeb|diger|друго[ейи]|прочее|иное|其他|其它|その他)'
        || '( (senses?|meanings?|uses?|usage|patterns?|bedeutung(en)?|sens|sentido|significa[dt]o|senso|betekenis'
        || '|vyznam|znaczenie|betydelse|значение|unclear|other|none|(please )?specify))*$'
    ), false);
