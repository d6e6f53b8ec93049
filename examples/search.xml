<?xml version="1.0" encoding="UTF-8"?>
<!-- Made-up records in the form of a PubMed export. Their ids belong to no paper. -->
<PubmedArticleSet>
  <PubmedArticle>
    <MedlineCitation>
      <PMID Version="1">900000001</PMID>
      <Article>
        <Journal><JournalIssue><PubDate><Year>2021</Year></PubDate></JournalIssue></Journal>
        <ArticleTitle>Control of p53 turnover after DNA damage.</ArticleTitle>
        <Abstract>
          <AbstractText Label="BACKGROUND">MDM2 ubiquitinates p53 in resting cells.</AbstractText>
          <AbstractText Label="RESULTS">After irradiation, ATM phosphorylated CHK2. p53 increased the expression of <i>CDKN1A</i>. Nutlin-3 inhibited MDM2. SIRT1 did not bind MDM2.</AbstractText>
          <AbstractText Label="CONCLUSIONS">USP7 may regulate MDM2 in this setting.</AbstractText>
        </Abstract>
      </Article>
    </MedlineCitation>
  </PubmedArticle>
  <PubmedArticle>
    <MedlineCitation>
      <PMID Version="1">900000002</PMID>
      <Article>
        <Journal><JournalIssue><PubDate><Year>2023</Year></PubDate></JournalIssue></Journal>
        <ArticleTitle>Oral midazolam in healthy volunteers who take an antifungal.</ArticleTitle>
        <Abstract>
          <AbstractText>Midazolam is metabolized by CYP3A4. Ketoconazole is a potent inhibitor of CYP3A4. Ketoconazole increased the plasma concentration of midazolam, whereas rifampicin decreased the AUC of midazolam.</AbstractText>
        </Abstract>
      </Article>
    </MedlineCitation>
  </PubmedArticle>
</PubmedArticleSet>
