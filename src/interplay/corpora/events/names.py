"""Finds gene symbols and chemical names in text that comes without offsets."""

import re
from collections.abc import Iterator, Mapping

from interplay.records import Mention, MentionType

_GREEK = {
    "alpha": "a",
    "beta": "b",
    "gamma": "g",
    "delta": "d",
    "epsilon": "e",
    "kappa": "k",
    "zeta": "z",
    "theta": "q",
}
_GREEK |= dict(zip("αβγδεκζθß", "abgdekzqb", strict=True))
_GREEK_LETTER = re.compile("|".join(_GREEK))
_WORD = re.compile(r"[^\W_]+")
_LONGEST_NAME = 5

#: Names in common use that no spelling rule derives from the symbol.
_USUAL_NAMES = """
    TP53:p53 TRP53:p53 TP73:p73 TP63:p63 TRP63:p63 CTNNB1:beta-catenin CDH1:E-cadherin CDH2:N-cadherin MYC:c-Myc
    JUN:c-Jun FOS:c-Fos MYB:c-Myb SRC:c-Src ABL1:c-Abl,Abl KIT:c-Kit MET:c-Met CBL:c-Cbl REL:c-Rel RELA:p65 RAF1:c-Raf
    MAPK1:ERK2,ERK1/2,ERK MAPK3:ERK1,ERK1/2,ERK MAPK7:ERK5 MAPK8:JNK1,JNK MAPK9:JNK2,JNK MAPK14:p38,p38alpha,p38_MAPK
    MAP2K1:MEK1,MEK MAP2K2:MEK2 MAP2K3:MKK3 MAP2K4:MKK4,SEK1 MAP2K6:MKK6 MAP2K7:MKK7 MAP3K1:MEKK1 MAP3K5:ASK1
    MAP3K7:TAK1 MAP3K14:NIK MAPKAPK2:MK2 AKT1:Akt,PKB PDPK1:PDK1 GSK3B:GSK3 RPS6KB1:S6K1,p70S6K,S6K EIF4EBP1:4E-BP1
    PTK2:FAK PTK2B:Pyk2 STK11:LKB1 CHEK1:Chk1 CHEK2:Chk2 CDK1:Cdc2 CHUK:IKKalpha IKBKB:IKKbeta IKBKG:NEMO
    NFKBIA:IkappaBalpha PRKCA:PKCalpha PRKCD:PKCdelta PRKCE:PKCepsilon PRKCZ:PKCzeta PRKCQ:PKCtheta PTPN11:SHP2
    PTPN6:SHP1 PTPN1:PTP1B DUSP1:MKP1 CDKN1A:p21 CDKN1B:p27,p27Kip1 CDKN2A:p16 CCND1:cyclin_D1 CCND2:cyclin_D2
    CCNE1:cyclin_E CCNA2:cyclin_A CCNB1:cyclin_B1 RB1:Rb,pRb BCL2L1:Bcl-xL BCL2L11:Bim BBC3:PUMA BIRC5:survivin
    CASP1:caspase-1 CASP3:caspase-3 CASP8:caspase-8 CASP9:caspase-9 TNF:TNF-alpha TGFB1:TGF-beta TNFSF10:TRAIL
    TNFSF11:RANKL TNFRSF11B:OPG FASLG:FasL CD40LG:CD40L VEGFA:VEGF KDR:VEGFR2 FGF2:bFGF IGF1:IGF-I IGF2:IGF-II
    INS:insulin INS1:insulin INS2:insulin INSR:insulin_receptor LEP:leptin ADIPOQ:adiponectin PRL:prolactin
    F2:thrombin F3:tissue_factor EDN1:ET-1,endothelin-1 CSF1:M-CSF CSF2:GM-CSF CSF3:G-CSF KITLG:SCF CCL2:MCP-1
    CCL5:RANTES CXCL12:SDF-1 CXCL10:IP-10 CXCL2:MIP-2 IL17A:IL-17 IFNB1:IFN-beta PTGS2:COX-2 NOS2:iNOS NOS3:eNOS
    HMOX1:HO-1 NFE2L2:Nrf2 HIF1A:HIF-1 EPAS1:HIF-2alpha SERPINE1:PAI-1 PLAU:uPA SPP1:OPN,osteopontin FN1:fibronectin
    SELE:E-selectin ESR1:ERalpha ESR2:ERbeta NR3C1:GR NR1H3:LXRalpha NR1H4:FXR NR1I2:PXR NR4A1:Nur77 NR0B2:SHP
    PPARGC1A:PGC-1alpha SREBF1:SREBP-1,SREBP-1c CREB1:CREB CREBBP:CBP EP300:p300 POU5F1:Oct4 SPI1:PU.1 SNAI1:Snail
    SNAI2:Slug FOXO3:FOXO3a DDIT3:CHOP SLC2A4:GLUT4 SLC2A1:GLUT1 ERBB2:HER2 NOTCH1:Notch MYOD1:MyoD TERT:hTERT
    lipopolysaccharide:LPS hydrogen_peroxide:H2O2 angiotensin_II:Ang_II prostaglandin_E2:PGE2 17beta-estradiol:estradiol
"""


def name_key(name: str) -> str:
    """Makes "TGF-beta 1", "TGFβ1" and "Tgfb1" equal."""
    spelt = _GREEK_LETTER.sub(lambda letter: _GREEK[letter[0]], name.lower())
    return "".join(_WORD.findall(re.sub(r"^interleukin", "il", spelt)))


_USUAL_KEYS = {
    name_key(symbol): {name_key(name) for name in names.split(",")}
    for symbol, names in (entry.split(":") for entry in _USUAL_NAMES.split())
}


def keys_for(symbol: str) -> set[str]:
    key = name_key(symbol)
    return {key, *_USUAL_KEYS.get(key, ())}


def find_names(text: str, known: Mapping[str, MentionType]) -> Iterator[Mention]:
    """The longest runs of words whose keys are known, from left to right."""
    found = list(_WORD.finditer(text))
    taken = 0
    for index, first in enumerate(found):
        if first.start() < taken:
            continue
        for last in reversed(found[index : index + _LONGEST_NAME]):
            name = text[first.start() : last.end()]
            kind = known.get(name_key(name))
            if kind and _looks_like_a_name(name, kind):
                yield Mention(name, first.start(), last.end(), kind)
                taken = last.end()
                break


def _looks_like_a_name(name: str, kind: MentionType) -> bool:
    """Many symbols are also words ("met", "Set", "a T"), and punctuation may part two names."""
    if re.search(r"[,;()\n]|\.\s|^\w\s|\s[a-z]$", name) or len(name) < 2:
        return False
    return kind == "chemical" or not name.islower() or not name.isalpha() or len(name) > 5
