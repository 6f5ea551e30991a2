from graft._java import main

main()
