c = get_config()  # noqa: F821

c.CourseDirectory.source_directory = "instructor"
c.IncludeHeaderFooter.header = "instructor/header.ipynb"
c.ClearSolutions.begin_solution_delimeter = "BEGIN ANSWER"
c.ClearSolutions.end_solution_delimeter = "END ANSWER"
c.ExecutePreprocessor.timeout = 20
