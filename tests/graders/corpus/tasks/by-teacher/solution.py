def by_teacher(subjects):
    found = {}
    for subject in sorted(subjects):
        found.setdefault(subjects[subject], []).append(subject)
    return found
