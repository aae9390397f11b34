from id3check.cli import main

main()
