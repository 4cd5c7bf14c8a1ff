"""From a table to the events and conversations that it holds. Nothing here touches the store."""
