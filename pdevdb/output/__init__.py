"""Results on their way out: terminal pages, the report, workbooks and exports."""
