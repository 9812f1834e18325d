from gramvec.cli import main

main()
