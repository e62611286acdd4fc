def complement(strand):
    return strand.translate(str.maketrans("ACGT", "TGCA"))
