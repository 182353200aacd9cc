def warnings(db, *, thorough):
    return []
