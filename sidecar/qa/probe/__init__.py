"""`townsfolk test --probe`: attacks made from a persona, and a judge that shares nothing with the guard."""
