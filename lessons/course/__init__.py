"""The guided path: steps, texts, questions, the partner exercise and the print pack."""
