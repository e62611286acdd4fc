print("adult" if int(input()) >= 18 else "minor")
