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

-- One row per term of a linear model of rivalry, or of the response of the user's formula.
CREATE TABLE coefficient (
    model VARCHAR NOT NULL,
    method VARCHAR,  --: The method behind the term distance; NULL in a study without distances.
    term VARCHAR NOT NULL,  --: The predictor. A level, such as opacity[object] or lemma[seal], is set against the first.
    position INTEGER NOT NULL,  --: The term's place in its model, from 1.
    estimate DOUBLE NOT NULL,  --: The change in the response for one unit of the term.
    std_error DOUBLE,  --: From a jackknife over lemmas; NULL for the lemmas themselves, or with too few of them.
    low DOUBLE,  --: The lower end of the 95% interval from std_error.
    high DOUBLE,  --: The upper end of that interval.
    p_value DOUBLE,  --: The two-sided p-value from std_error.
    naive_std_error DOUBLE,  --: The paper's error: least squares, which takes the rows to be independent; or a mixed model's own.
    naive_p_value DOUBLE  --: The paper's p-value. It is far too small, since rows share KWICs and patterns.
);

-- One row per linear model and method: how well it fits, and on which rows.
CREATE TABLE model_fit (
    model VARCHAR NOT NULL,
    method VARCHAR,  --: The method behind the term distance; NULL in a study without distances.
    formula VARCHAR NOT NULL,  --: The model as it was fitted.
    n_rows BIGINT NOT NULL,  --: How many rows of rivalry, or ratings, it used.
    n_dropped BIGINT NOT NULL,  --: How many it dropped for a missing predictor.
    n_lemmas INTEGER NOT NULL,  --: How many lemmas the rows used come from.
    r_squared DOUBLE,  --: The share of the variance in rivalry that the model explains, by chance too.
    between_lemmas DOUBLE,  --: The share that the lemmas explain on their own, by chance too.
    note VARCHAR,  --: Which terms were left out or have no p-value, and why.
    adjusted_r_squared DOUBLE,  --: r_squared less what chance explains, and at least 0; NULL with random intercepts.
    lemma_p_value DOUBLE  --: For the model lemma: the F test of whether lemmas differ more than their KWICs do.
);

-- One row per source of variance: in the ratings, or in a formula with random intercepts.
CREATE TABLE detail.variance_component (
    model VARCHAR NOT NULL,  --: ratings (the split of all the ratings) or formula (the user's own model).
    method VARCHAR,  --: The method behind the term distance; NULL if the model has none.
    component VARCHAR NOT NULL,  --: The source, such as lemma or annotator. The last is residual.
    position INTEGER NOT NULL,  --: The component's place in its model, from 1.
    n_levels BIGINT NOT NULL,  --: How many different ones there are; for residual, how many rows.
    variance DOUBLE,  --: In squared units of the response; NULL if it cannot be told from another source.
    share DOUBLE  --: Its share of the sum of the components.
);
