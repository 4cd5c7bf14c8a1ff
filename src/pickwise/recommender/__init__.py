"""One-shot requests: answers in, and a result out."""
