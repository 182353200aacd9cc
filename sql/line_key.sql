-- What identifies a line with its target, whatever its KWIC is called. The caches of vectors and parses use it.
CREATE MACRO line_key(text, target_start, target_end) AS md5(concat(target_start, ':', target_end, ':', text));
