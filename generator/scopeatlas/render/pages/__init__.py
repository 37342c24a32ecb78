"""One module per kind of page. Each has `pages(analysis)`, and its templates are in `themes/default/`."""
