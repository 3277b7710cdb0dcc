"""`nerkit convert`."""

from nerkit.cli.options import FromFormat, Jobs, Plugins, Scheduler, ToFormat
from nerkit.cli.passing import InputFiles, OutDir, Output, SkipErrors, input_names, pass_files


def command(
    files: InputFiles = None,
    from_format: FromFormat = None,
    to_format: ToFormat = None,
    output: Output = None,
    out_dir: OutDir = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    skip_errors: SkipErrors = False,
    plugins: Plugins = None,
) -> None:
    """Write documents and their mentions in another format, and count what it cannot hold."""
    from nerkit.bulk.streaming import Work
    from nerkit.io import writer_name
    from nerkit.registry import registry

    sources, known = input_names(files, "Name a file."), registry(plugins or ()).files
    work = Work(None, writer_name(output, to_format, known), from_format, 0.0, skip_errors, known)
    pass_files(sources, work, output, out_dir, jobs, scheduler)
