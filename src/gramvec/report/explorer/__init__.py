"""The explorer: whole models, packed into a page that searches them. Its scripts are in `report/web/`."""
