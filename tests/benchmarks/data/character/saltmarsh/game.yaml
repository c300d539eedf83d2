title: Saltmarsh
setting: Saltmarsh is a fishing port in the kingdom of Verrow, where magic is rare and feared.
