-- A definition or an implicature as a plain sentence, without the brackets and bars of its notation.
CREATE MACRO detail.plain_text(text) AS
trim(regexp_replace(replace(text, '|', ' or '), '[\[\]{}=\s]+', ' ', 'g'));
