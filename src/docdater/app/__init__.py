"""The workbench in the browser: routes and static files around ``docdater.review``."""
