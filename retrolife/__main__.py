from retrolife.cli.main import main

main()
