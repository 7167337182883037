"""Table I of Olney, Hill, Thurber and Lemma: one tag set in which to compare taggers."""

# The paper's tag, then its tags in the Penn Treebank, CLAWS7, and SWUM and POSSE.
TABLE = {
    "N": ("NN NNP", "NN NN1 NNA NNB NNL1 NPM1 ND1 APPGE", "N NI NM"),
    "NP": ("NNS NNPS", "NN2 NNL2 NNO2 NNT2 NP2 NPD2 NPM2", "NP NPL"),
    "PN": (
        "PRP PRP$ WP$",
        "PN PN1 PNQO PNQS PNQV PPGE PPH1 PPHO1 PPHO2 PPHS1 PPHS2 PPIO1 PPIO2 PPIS1 PPIS2 PPX1 PPX2 PPY",
        "PN PR",
    ),
    "DT": ("DT PDT WDT", "AT AT1 BCL DA DA1 DA2 DAR DAT DB DB2 DD DD1 DD2 DDQ DDQGE DDQV EX", "DT"),
    "ADJ": ("JJ JJR JJS", "JJ JJR JJT JK", "ADJ"),
    "P": ("IN TO", "IF II IO IW", "P"),
    "PP": ("VBD VBN", "VHD VHN VVD VVN", "PP"),
    "V": ("MD VB VBP", "VB0 VD0 VH0 VM VV0", "V VING VB VI"),
    "V3": ("VBG VBZ", "VHG VVG VVZ", "V3"),
    "VM": ("RB RBR RBS WRB", "RL RR", "VM"),
    "VPR": ("RP", "RP", "VPR"),
    "CJ": ("CC", "CC CCB CS CSA CSN CST CSW", "CJ"),
    "D": ("CD", "MC MC1 MC2 MCGE MCMC MD MF", "D"),
    "UN": ("EX FW LS POS SYM UH", "FO FU FW XX ZZ1", "UN ABV"),
}
TAGSETS = {
    name: {tag: unified for unified, columns in TABLE.items() for tag in columns[column].split()}
    for column, name in enumerate(["penn", "claws7", "swum"])
}
# The SCANL sets draw fewer distinctions than the paper's own gold set.
AS_SCANL = {"NP": "NPL", "PN": "DT", "ADJ": "NM", "PP": "V", "V3": "V", "VPR": "P"}


def unify(tag: str, tagset: str) -> str:
    """The paper's tag for one of another set. A tag that the table lacks is UN, unknown."""
    return TAGSETS[tagset].get(tag, "UN")


def as_scanl(tag: str, tagset: str) -> str:
    unified = unify(tag, tagset)
    return AS_SCANL.get(unified, unified)
