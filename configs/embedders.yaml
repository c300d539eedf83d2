# Sentence embedders: BERT models with mean pooling. A game gets the first one that covers all its languages.
minilm:
  source: sentence-transformers/all-MiniLM-L6-v2
  licence: Apache-2.0
  languages: [en]
minilm-multilingual:
  source: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  licence: Apache-2.0
