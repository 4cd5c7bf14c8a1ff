"""From a shopper's words to actions. No word of any language stands here."""
