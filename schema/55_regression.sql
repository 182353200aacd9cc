-- One row per method and slot: the Pearson test of rivalry against distance.
CREATE TABLE correlation (
    method VARCHAR NOT NULL,
    slot VARCHAR,  --: The slot whose distance is tested; NULL for the distance between whole patterns.
    n_rows BIGINT NOT NULL,  --: How many rows of rivalry have a distance.
    r DOUBLE,  --: Pearson's r; NULL if either variable is constant.
    low DOUBLE,  --: The lower end of its 95% interval, from a jackknife over lemmas; NULL with too few lemmas.
    high DOUBLE,  --: The upper end of that interval.
    p_value DOUBLE,  --: The two-sided p-value of that jackknife.
    naive_low DOUBLE,  --: The lower end of the paper's interval, which takes the rows to be independent.
    naive_high DOUBLE,  --: The upper end of the paper's interval.
    naive_p_value DOUBLE  --: The paper's p-value. It is far too small, since rows share KWICs and patterns.
);

-- One row per term of a linear model of rivalry.
CREATE TABLE coefficient (
    model VARCHAR NOT NULL,
    method VARCHAR,  --: The method behind the term distance; NULL in a study without distances.
    term VARCHAR NOT NULL,  --: The predictor. A level, such as opacity[object] or lemma[seal], is set against the first.
    position INTEGER NOT NULL,  --: The term's place in its model, from 1.
    estimate DOUBLE NOT NULL,  --: The change in rivalry for one unit of the term.
    std_error DOUBLE,  --: From a jackknife over lemmas; NULL for the lemmas themselves, or with too few of them.
    low DOUBLE,  --: The lower end of the 95% interval from std_error.
    high DOUBLE,  --: The upper end of that interval.
    p_value DOUBLE,  --: The two-sided p-value from std_error.
    naive_std_error DOUBLE,  --: The paper's error: ordinary least squares, which takes the rows to be independent.
    naive_p_value DOUBLE  --: The paper's p-value. It is far too small, since rows share KWICs and patterns.
);

-- One row per linear model and method: how well it fits, and on which rows.
CREATE TABLE model_fit (
    model VARCHAR NOT NULL,
    method VARCHAR,  --: The method behind the term distance; NULL in a study without distances.
    formula VARCHAR NOT NULL,  --: The model as it was fitted.
    n_rows BIGINT NOT NULL,  --: How many rows of rivalry it used.
    n_dropped BIGINT NOT NULL,  --: How many it dropped for a missing predictor.
    n_lemmas INTEGER NOT NULL,  --: How many lemmas the rows used come from.
    r_squared DOUBLE,  --: The share of the variance in rivalry that the model explains.
    between_lemmas DOUBLE,  --: The share that the lemmas explain on their own.
    note VARCHAR  --: Which terms were left out or have no p-value, and why.
);
