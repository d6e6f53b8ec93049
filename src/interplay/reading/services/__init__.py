"""Documents from PubMed and Europe PMC. Nothing else in reading or extraction touches the network."""
