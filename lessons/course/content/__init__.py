"""The lesson's words: per class period, one module of steps and one of questions."""
