deep() { if (($1)); then deep $(($1 - 1)); ((++depth)); fi; }
fill() { printf -v block %1000000s; for ((i = 0; i < $1; i++)); do blocks[i % $2]=$block; done; }
read -r act
LC_ALL=C
case $act in
    echo) while IFS= read -r line; do echo "$(echo "$line")"; done ;;
    arguments) printf '[%s]\n' "$@" ;;
    fail) exit 1 ;;
    hog) fill 4096 4096 ;;
    hold) fill 150 150 ;;
    garbage) fill 300 40 ;;
    deep) deep 3000; echo "$depth" ;;
esac
echo "done"
