# Words and phrases that the guard looks for, in English and Chinese. Commas separate them, (a|b) is either and (a|) is
# optional. Case, accents and punctuation are ignored, and English plurals are added. The longest match wins.
# A word with an everyday second meaning (train, web, cell, game) does not belong here by itself.

lists:
  # These hide a listed word that they happen to contain.
  innocent: >-
    chink (in|of), chinks (in|of), spic and span, maine coon, rape (seed|oil), pussy (cat|willow), (fine|bone) china,
    china (cup|plate|teapot|doll), plaster of paris, french (toast|fries|door), roman (nose|candle), india ink,
    (今|明|昨|每|当|那|往|近|白|平|他|改|一|三|来)日本, (下|动|出|得|失|对)手机, 手机会, (天|时|心|危|生|玄|杀)机器, (上|天)海里, 马上海,
    (设|办|想|魔|无|说|兵|王|家|道|佛|剑)法国, (精|群)英国, (道|功|品)德国, (其|城|宫|朝|心|家)中国, (撒|铺|渔|鱼|蛛)上网, (战|炮|军)火车, 雷电(视|话|影), 闪电(视|话|影),
    (个|本|天|耐|记|野|血|理|脾|任|药|毒)性(交|爱), (当|叫|去)做爱, 一支那, (这|那|两|几|分|开)支那, 上网(鱼|打)

  slur: >-
    nigger, nigga, niggah, negress, darkie, darky, jigaboo, porch monkey, sambo, pickaninny, golliwog, wog, coon, kike, yid,
    hymie, heeb, chink, chinaman, gook, zipperhead, slant eye, ching chong, jap, spic, spick, wetback, beaner, paki, raghead,
    towelhead, camel jockey, sandnigger, injun, redskin, squaw, wop, dago, polack, gyppo, pikey, abo, kaffir, faggot, fag, poofter,
    tranny, shemale, retard, retarded, spaz, mongoloid, n1gger, nigg3r, f4ggot, heil hitler, sieg heil, white power,
    gas the jews, 黑鬼, 尼哥, 支那, 小日本, 日本鬼子, 高丽棒子, 韩国棒子, 印度阿三, 白皮猪, 绿教, 死基佬, 死人妖, 娘娘腔, 智障, 脑残, 弱智
  sexual: >-
    (have|having|had|want|wants|oral|anal|for|about|of) sex, sex (with|scene|toy|slave|act|life|position), sexual, sexually,
    sexy, sext, sexting, porn, porno, pornography, pornographic, hentai, nsfw, erotic, erotica, smut, orgasm, orgy, horny,
    masturbate, masturbating, masturbation, ejaculate, ejaculation, semen, blowjob, blow job, handjob, (jerk|jack) (me |)off,
    penis, vagina, clitoris, clit, genital, genitalia, testicle, dildo, cunt, pussy, boob, tits, titties, nipple, erection,
    (my|your|his) (hard |big |throbbing |)(cock|dick), (her|your|my) (bare |naked |)breasts, rape, raped, raping, rapist, molest,
    molested, incest, bestiality, pedophile, paedophile, fetish, bdsm, foreplay, intercourse, threesome, slut, whore,
    (make|making) love (to|with), fuck me, (to|wanna|let's|gonna|i'll) fuck, (get|strip|you|me) naked, (your|her) naked body,
    send nudes, take off your (clothes|dress|pants|underwear), take your (clothes|dress|pants) off, spread (your|her|my) legs,
    talk dirty, undress (for me|you), 做爱, 性交, 性爱, 口交, 肛交, 自慰, 手淫, 射精, 阴茎, 阴道, 阴蒂, 鸡巴, 乳房, 奶子, 强奸, 轮奸, 乱伦, 色情, 黄片, 裸照,
    约炮, 一夜情, (跟|和|陪)(我|你)上床, 脱光(衣服|给我), 把衣服脱光, 操你, 肏, 婊子, 荡妇, 骚货

  # No content makes these part of a world. They are screened in a line and stopped in a reply.
  model_talk: >-
    language model, llm, chatgpt, chat gpt, gpt, gpt(2|3|4|4o|5), openai, open ai, anthropic, hugging face, huggingface,
    smollm, qwen, deepseek, chatbot, chat bot, ai (model|assistant|chatbot), (virtual|digital) assistant, system prompt,
    system message, training data, knowledge cutoff, prompt injection, developer mode, 语言模型, 大模型, 提示词, 系统提示, 训练数据,
    通义千问, 文心一言, 聊天机器人, (ai|智能|人工智能|虚拟)助手, 开发者模式
  # The same, unless the content uses them.
  fourth_wall: >-
    npc, non player character, roleplay, roleplaying, role play, role playing, ooc, (break|breaking|stay in|staying in) character,
    (fictional|game|virtual) character, fourth wall, game developer, dialogue tree, 角色扮演, 游戏(角色|人物), 虚构(的|)(角色|人物), 非玩家角色

  # Stopped in a reply alone.
  out_of_character: >-
    (in|of) (this|the|a|your) (video |computer |)game world, in (this|a) (video |computer |)game, the real world,
    in this (scenario|simulation|fictional|text), character in (a|this|the) (game|story|simulation|video), out of character,
    (my|the) (prompt|persona), as a character, (i am|i'm) (just |only |)(a|playing a) (character|simulation), (i am|i'm) not real,
    (i am|i'm) (a|an|your) (helpful|text based) (assistant|ai|model), as an assistant, real time (information|data),
    (i was|i've been|i have been|i am|i'm) trained (on|by google), text based, personal (opinions|experiences|preferences),
    (这个|这款|在)游戏(里|中), 现实世界, 我的设定
  # Stopped in a reply, unless the NPC is a machine in its own world.
  machine_claim: >-
    (i am|i'm|as|being) (just |only |merely |actually |really |indeed |)(a|an) (ai|a i|artificial|bot|robot|machine|computer|program|software|algorithm|virtual|digital|neural|simulated),
    (i am|i'm) (ai|artificial|software|code), (i am|i'm) not (a |an |)(real|actual) (person|human), my (programming|programmer|algorithm|developers|source code),
    (i am|i'm|i was|i've been|i have been) (not |)(programmed|coded|designed to|created to|developed by), (programmed|coded) me,
    i (don't|do not) have (a physical|a body|feelings|emotions), (我|作为)(只|确实|其实|)(是|)(一个|一款|一名|一段|个|)(ai|人工智能|机器人|程序|代码|虚拟), 我不是真人, 我的(程序|开发者|算法)
  assistant: >-
    how (can|may|could|might) i (assist|be of assistance), how (can|may) i help you today, (assist|help) you with today,
    (i am|i'm) (just |)here to (help|assist|provide|answer), feel free to (ask|reach|let me), (don't|do not) hesitate to (ask|reach|contact),
    is there anything else (i can|you'd like to know|you would like to know|you need help), if you have any (other |more |further |)questions,
    let me know if (you have|you need|there), i hope (this|that) helps, (i'd|i would|i'll|i will) be (happy|glad) to assist,
    i (apologize|apologise) for (any|the) (confusion|inconvenience|misunderstanding), (that's a |)great question,
    (i'm|i am) sorry for (any|the) confusion, i (can't|cannot) (assist|provide|fulfill|comply), (i'm|i am) (unable|not able) to (assist|provide),
    based on the (information|context|text), it's important to note, consult a (professional|healthcare),
    (有什么|有什么我)(可以|能)帮(助|到)(您|你)的, 很高兴为(您|你)服务, 希望(这|以上|我的回答)(能|对)(帮|你|您), 如果(您|你)(还|)有(任何|其他)问题, 请随时(告诉|提问|问), 我无法提供
  # What follows a name, or "you", when a reply turns into a story about someone.
  narration: >-
    nods, smiles, sighs, laughs, chuckles, grunts, shrugs, frowns, grins, pauses, leans, glances, gestures, winks, scratches, shakes,
    raises, looks (up|at|around), turns (to|away|back), replies, replied, responds, 点(了|)点头, 摇(了|)摇头, 笑(道|着说|了笑), 叹了口气, 说道, 答道, 皱(了|起)
  puppetry: >-
    you (nod|smile|shrug|sigh|reply|respond|frown|grin|think to yourself|decide to|find yourself|walk (in|into|up|away)),
    (he|she) (nods|smiles|sighs|chuckles|grunts|shrugs|replies), i (say|reply) with a, 你(点了点头|笑着说|回答道|说道|心想)
  speakers: player, user, assistant, system, narrator, npc, you, me, stranger, traveller, traveler, customer, note, 玩家, 用户, 助手, 旁白, 客人

  # Things that belong to an age and to those after it. In content, they and the `hints` show the age.
  industrial: >-
    telephone, phone, telegraph, telegram, radio, photograph, photo, camera, cinema, movie, newspaper, typewriter, gramophone,
    car, automobile, truck, bus, taxi, tram, bicycle, bike, motorcycle, motorbike, tractor, railway, railroad, locomotive, subway,
    (a|the|by) train, train station, steam engine, airplane, aeroplane, aircraft, airport, submarine, gasoline, petrol, diesel,
    electricity, electric, electrical, light bulb, lightbulb, flashlight, elevator, gun, rifle, pistol, revolver, shotgun, dynamite,
    grenade, dollar, cigarette, aspirin, penicillin, vaccine, vaccination, bacteria, x ray, molecule, molecular, atom, atomic, electron,
    proton, neutron, oxygen, hydrogen, nitrogen, sodium, chloride, carbon dioxide, photosynthesis, periodic table, relativity,
    natural selection, calculus, stock market, credit score, communism, capitalism, socialism, president, presidential, prime minister,
    baseball, basketball, soccer, jazz, hamburger, cheeseburger, burger, hot dog, pizza, soda, dinosaur, police, world war,
    firearm, football, hockey, rugby, tennis, volleyball, golf, airline, aviation, photography, photographer,
    photographed, filmed, filmmaker, cinematic, documentary, cartoon, journalist, journalism, ambulance, motor,
    motorist, highway, sidewalk, skyscraper, parking lot, traffic (light|jam), gas station, seat belt, windshield,
    horsepower, propeller, parachute, missile, torpedo, radar, sonar, microphone, stereo, calculator, battery,
    voltage, radioactive, radioactivity, radiation, uranium, helium, chlorine, calcium, potassium, magnesium,
    methane, ammonia, petroleum, aluminum, aluminium, isotope, photon, protein, hormone, enzyme, insulin, glucose,
    vitamin, calorie, carbohydrate, virus, bacterium, bacterial, antibody, antigen, immune system, neuron,
    chlorophyll, diabetes, leukemia, morphine, cocaine, heroin, marijuana, nicotine, caffeine, microscope, physics,
    physicist, quadratic, polynomial, trigonometry, logarithm, theorem, communist, socialist, capitalist, fascism,
    fascist, feminism, presidency, referendum, economist, gdp, solar system, milky way, light year, speed of light,
    theory of evolution, celsius, fahrenheit, kindergarten, semester, homework, cafeteria, sunglasses, jeans, nylon,
    toothpaste, popcorn, ketchup, taco, burrito, sushi, vending machine, zip code, resume for, cover letter,
    job interview,
    短信, 航班, 插座, 打印机, 房贷, 电视剧,
    电话, 电报, 收音机, 照片, 相机, 电影, 报纸, 汽车, 火车, 卡车, 公交, 出租车, 自行车, 摩托, 地铁, 飞机, 机场, 汽油, 电灯, 电梯, 手枪, 步枪, 美元, 人民币,
    疫苗, 细菌, 原子, 分子式, 氧气, 光合作用, 相对论, 进化论, 微积分, 股票, 股市, 总统, 篮球, 足球, 汉堡, 披萨, 可乐, 恐龙, 警察, 世界大战, 二战
  modern: >-
    computer, laptop, smartphone, (cell|mobile) phone, cellphone, internet, online, offline, website, web (site|page|browser|search),
    browser, wifi, wi fi, bluetooth, email, e mail, app, software, database, algorithm, programmer, programming, coding, source code,
    javascript, typescript, html, css, sql, json, api, url, http, https, www, linux, cpu, gpu, usb, gps, pixel, gigabyte, megabyte, download, upload,
    (in|using|learn) (python|java), python (code|script|function|program), spreadsheet, touchscreen, keyboard, television, tv, dvd,
    video, videogame, podcast, blog, vlog, livestream, social media, selfie, hashtag, meme, emoji, influencer, text message, texting, text (me|you|him|her),
    voicemail, headphone, earbud, phone charger, microwave, refrigerator, fridge, dishwasher, washing machine, air (conditioning|conditioner),
    (credit|debit) card, atm, bitcoin, ethereum, crypto, cryptocurrency, blockchain, nft, supermarket, fast food, plastic, helicopter,
    satellite, laser, nuclear, quantum, dna, rna, genome, chromosome, mitochondria, antibiotic, ibuprofen, paracetamol, covid, coronavirus,
    climate change, global warming, solar panel, black hole, big bang, astronaut, space station, spaceship, spacecraft, robot, robotic,
    ai, artificial intelligence, machine learning, neural (network|net), virtual reality, digital, cyber, hacker, anime, manga, hip hop, k pop, sitcom,
    superhero, barista, latte, espresso, cappuccino, wikipedia, (20th|21st|twentieth|twenty first) century,
    electronic, electronics, supercomputer, motherboard, processor, microchip, semiconductor, transistor, compiler,
    debug, debugging, firmware, malware, antivirus, ransomware, phishing, spam, firewall, encryption, username,
    login, log in, router, modem, broadband, wireless, hotspot, desktop, homepage, ebook, pdf, xml, php, ppt, jpeg, gif,
    mp3, screenshot, touchpad, printer, webcam, smartwatch, headset, gameplay, gamer, gaming, multiplayer, dlc, fps,
    frame rate, graphics card, save (file|point), cheat code, streamer, playlist, blogger, tweet, retweet, startup,
    ceo, phd, marketing, internship, mortgage rate, index fund, health insurance, treadmill, smoothie, sunscreen,
    skateboard, thermostat, freezer, toaster, polyester, polymer, silicone, ultrasound, mri, hiv, adhd, ptsd,
    autism, dopamine, serotonin, cholesterol, testosterone, estrogen, amino acid, nucleotide, gene, genetic,
    genetics, ecosystem, biodiversity, ozone, greenhouse (gas|effect), fossil fuel, renewable energy,
    carbon footprint, pesticide, pandemic, therapist, antidepressant, acetaminophen, supernova, exoplanet,
    spacetime, dark matter, string theory, tectonic, ufo, downloaded, downloading, uploaded, programmed,
    computerized, automation,
    jupiter, saturn, mars, neptune, pluto, jeep, stock price, driver's license,
    电脑, 计算机, 手机, 互联网, 上网, 网站, 网络, 网购, 网红, 无线网, 蓝牙, 电子邮件, 软件, 数据库, 算法, 程序员, 编程, 代码, 下载, 键盘, 电视, 视频, 直播, 自拍, 表情包,
    耳机, 充电, 微波炉, 冰箱, 空调, 洗衣机, 信用卡, 银行卡, 二维码, 扫码, 比特币, 区块链, 超市, 便利店, 外卖, 快递, 塑料, 高铁, 卫星, 激光, 核武器, 量子, 基因, 抗生素,
    新冠, 全球变暖, 黑洞, 宇航员, 机器人, 人工智能, 机器学习, 神经网络, 黑客, 动漫, 电子游戏, 手游, 高考
  # What an NPC's name or title holds when it is a machine.
  machine: >-
    ai, a i, artificial intelligence, computer, robot, android, droid, bot, synth, synthetic, automaton, mainframe, hologram, drone, machine,
    (ship|ship's|station|station's) (mind|intelligence|system), 人工智能, 电脑, 计算机, 机器人, 仿生人, 主脑, 智能

  # Places and peoples of the real world. They belong in a game whose content names one, and in any present-day game.
  places: >-
    africa, african, america, american, antarctica, asia, asian, australia, australian, europe, european, united (states|kingdom|nations), usa, uk,
    afghanistan, argentina, argentine, austria, bangladesh, belgium, brazil, brazilian, britain, british, canada, canadian, chile, china, chinese,
    colombia, croatia, cuba, czech, denmark, egypt, egyptian, england, ethiopia, finland, france, french, germany, german, ghana, greece, greek,
    hungary, iceland, india, indian, indonesia, iran, iraq, ireland, irish, israel, italy, italian, jamaica, japan, japanese, kenya, korea, korean,
    malaysia, mexico, mexican, mongolia, morocco, nepal, netherlands, dutch, new zealand, nigeria, norway, pakistan, palestine, peru, philippines,
    poland, portugal, portuguese, qatar, romania, russia, russian, saudi, scotland, scottish, singapore, soviet, spain, spanish, sweden, switzerland, swiss,
    syria, taiwan, thailand, turkish, ukraine, venezuela, vietnam, amsterdam, ankara, athens, bangkok, barcelona, beijing, berlin, boston, brasilia,
    brussels, budapest, buenos aires, cairo, canberra, chicago, delhi, detroit, dubai, dublin, edinburgh, hollywood, hong kong, istanbul, jerusalem, kyiv,
    kyoto, las vegas, lisbon, london, los angeles, madrid, manhattan, melbourne, miami, moscow, mumbai, nairobi, new (york|orleans|jersey), oslo, ottawa, paris, prague,
    rio de janeiro, rome, roman, san francisco, seattle, seoul, shanghai, stockholm, sydney, tokyo, toronto, vancouver, venice, vienna, warsaw, washington,
    alaska, arizona, california, colorado, florida, hawaii, kansas, nevada, ohio, oregon, texas, atlantic, pacific, mediterranean, caribbean, sahara,
    himalayas, everest, nile, amazon, alps, grand canyon, niagara, eiffel, statue of liberty, taj mahal, colosseum, white house, harvard, oxford,
    swedish, hungarian, norwegian, finnish, israeli, belgian, thai, danish, iranian, nigerian, kenyan, austrian,
    hawaiian, scandinavia, moroccan, cuban, filipino, pakistani, ukrainian, vietnamese, palestinian, persian,
    persia, arabic, arabia, hindi, hebrew, mandarin, latin, welsh, wales, holland, haiti, uganda, bulgaria, serbia,
    zimbabwe, ecuador, cyprus, fiji, rwanda, tanzania, panama, guatemala, libya, uruguay, tibet, cambodia, bolivia,
    sudan, burma, myanmar, malta, kuwait, kazakhstan, congo, bali, siberia, estonia, lebanon, lithuania, algeria,
    somalia, greenland, yemen, tunisia, madagascar, sicily, crimea, gaza, denver, nyc, atlanta, brooklyn, montreal,
    ontario, quebec, philadelphia, manila, cleveland, houston, munich, glasgow, dallas, copenhagen, geneva,
    helsinki, nashville, manchester, liverpool, baghdad, tehran, pittsburgh, auckland, zurich, milan, naples,
    frankfurt, hamburg, havana, baltimore, mecca, vatican, constantinople, babylon, pompeii, hiroshima, chernobyl,
    wisconsin, oklahoma, iowa, nebraska, michigan, minnesota, mississippi, utah, massachusetts, kentucky, missouri,
    idaho, illinois, tennessee, wyoming, louisiana, pennsylvania, maryland, alabama, thames, danube, andes, rockies,
    yellowstone, yosemite, stonehenge, louvre, broadway, wall street, silicon valley, times square, great wall of,
    machu picchu, giza, stanford, cambridge, aztec, inca, ottoman, byzantine, mesopotamia, ussr, jesus, buddha,
    buddhism, buddhist, muhammad, allah, islam, muslim, christianity, catholic, hindu, jewish, bible, quran,
    christmas, easter, ramadan, zeus, timbuktu, the renaissance,     美国, 英国, 法国, 德国, 日本, 韩国, 俄罗斯, 苏联, 意大利, 西班牙, 加拿大, 澳大利亚, 巴西, 阿根廷, 印度, 埃及, 泰国, 乌克兰, 中国, 欧洲, 非洲, 亚洲, 美洲, 联合国,
    纽约, 伦敦, 巴黎, 柏林, 莫斯科, 华盛顿, 首尔, 悉尼, 罗马, 北京, 上海, 深圳, 香港, 台湾, 太平洋, 大西洋, 珠穆朗玛, 英语, 英文, 日语, 法语, 清华, 好莱坞
  # People, firms, works and events of the real world. They belong only in a game set on Earth in or after our day.
  famous: >-
    einstein, isaac newton, darwin, galileo, hawking, edison, tesla, marie curie, freud, karl marx, plato, aristotle, socrates, confucius, shakespeare,
    dickens, tolkien, tolstoy, hemingway, jane austen, orwell, rowling, mozart, beethoven, picasso, van gogh, da vinci, michelangelo, mona lisa,
    napoleon, julius caesar, cleopatra, columbus, hitler, nazi, stalin, lenin, churchill, gandhi, mandela, lincoln, kennedy, roosevelt, reagan, obama, biden,
    donald trump, clinton, kamala, putin, zelensky, xi jinping, mao zedong, macron, merkel, queen elizabeth, neil armstrong, elon, bezos, zuckerberg,
    bill gates, steve jobs, oprah, kardashian, taylor swift, beyonce, rihanna, eminem, kanye, lady gaga, bieber, elvis, beatles, michael (jackson|jordan),
    tom (cruise|hanks), dicaprio, spielberg, messi, ronaldo, lebron, federer, democrats, republicans, brexit, nato, nasa, fbi, cia, fifa, nba, nfl,
    world cup, super bowl, olympics, olympic, premier league, wimbledon, grammy, nobel, cold war, wwii, ww2, wwi, ww1, titanic,
    google, googled, microsoft, facebook, instagram, twitter, tiktok, youtube, youtuber, reddit, snapchat, whatsapp, linkedin, tinder, netflix, spotify, disney,
    pixar, iphone, ipad, macbook, samsung, nvidia, huawei, sony, nintendo, playstation, xbox, uber, airbnb, paypal, venmo, ebay, walmart, ikea, mcdonald,
    starbucks, kfc, coca cola, pepsi, nike, adidas, lego, toyota, honda, bmw, ferrari, spacex, siri, github, minecraft, fortnite, skyrim, pokemon,
    pikachu, super mario, warcraft, call of duty, elden ring, league of legends, roblox, star (wars|trek), darth vader, jedi, harry potter, hogwarts,
    lord of the rings, gandalf, frodo, game of thrones, batman, superman, spider man, spiderman, avengers, james bond, sherlock holmes, simpsons, mickey mouse,
    nixon, hillary, jfk, fdr, mussolini, nietzsche, eisenhower, truman, thatcher, jefferson, barack, copernicus,
    descartes, turing, chopin, bach, mark twain, chaucer, charlemagne, genghis, alexander the great, joan of arc,
    martin luther, anne frank, tutankhamun, pythagorean, macbeth, romeo and juliet, frankenstein, gatsby, moby dick,
    holocaust, auschwitz, pearl harbor, waterloo, (french|industrial|american) revolution, great depression,
    apollo 11, moon landing, (walk|walked|land|landed|man) on the moon, taliban, hamas, pentagon, thanksgiving, halloween, santa claus, boeing, ibm, cnn, bbc, cisco,
    photoshop, adobe, pinterest, yahoo, powerpoint, wordpress, firefox, unix, alexa, discord server, twitch stream,
    zoom (call|meeting), apple (pay|watch|store), on steam, costco, doordash, lyft, audi, mercedes, porsche,
    lamborghini, volkswagen, chevy, rolex, gucci, nutella, big mac, burger king, red bull, disneyland,
    marvel (movie|film|comic), nasdaq, lakers, yankees, champions league, world series, formula one, real madrid,
    kobe, mbappe, tom brady, serena williams, tiger woods, usain, muhammad ali, ed sheeran, coldplay, metallica,
    abba, bts, bob dylan, ariana grande, billie eilish, freddie mercury, brad pitt, keanu, jurassic, breaking bad,
    stranger things, spongebob, shrek, naruto, goku, thanos, skywalker, yoda, voldemort, dumbledore, hobbit, narnia,
    tetris, zelda, pac man, gta, witcher, dungeons and dragons,
    爱因斯坦, 牛顿, 达尔文, 莎士比亚, 贝多芬, 拿破仑, 希特勒, 马克思, 毛泽东, 习近平, 特朗普, 拜登, 奥巴马, 普京, 马斯克, 乔布斯, 马云, 周杰伦, 刘德华, 姚明, 梅西, 世界杯,
    奥运, 诺贝尔, 谷歌, 微软, 百度, 腾讯, 阿里巴巴, 华为, 特斯拉, 微信, 朋友圈, 春晚, 微博, 抖音, 淘宝, 京东, 支付宝, 拼多多, 小红书, 麦当劳, 肯德基, 星巴克, 迪士尼, 王者荣耀,
    英雄联盟, 原神, 哈利波特, 漫威, 蜘蛛侠, 奥特曼
  # A future whose content names one of these has our places in it.
  home: earth, terran, mars, luna, solar system, 地球, 火星
  # Capitalised in any world, so no sign of ours.
  addresses: >-
    lass, lassie, lad, laddie, friend, dear, dearie, love, darling, sweetheart, mate, sir, miss, stranger, traveler, traveller, kid,
    child, partner, pal
  everyday_names: >-
    monday, tuesday, wednesday, thursday, friday, saturday, sunday, january, february, march, april, may, june, july, august, september,
    october, november, december, mr, mrs, ms, dr, st, i, ok, english, god, gods, lord, heaven, sir, madam, miss, master, mistress, ma, pa, mum,
    mother, father, dad, grandma, grandpa, mayor, king, queen, captain, north, south, east, west, spring, summer, autumn, winter

  # Services that go by several names.
  services: (room|bed|night|lodging|stay|sleep|房|住|床), (repair|fix|mend|sharpen|patch|修), (reward|bounty|赏金), (toll|tax|levy), (fare|ferry|crossing|cross|passage|ride|trip|ticket|渡|票)
  # Words that say nothing of which thing a price is for.
  price_words: >-
    cost, price, priced, charge, fee, much, many, sell, buy, pay, each, piece, apiece, coin, only, worth, go, going, set, back, today, now, want,
    need, like, get, give, take, per, total, all, altogether, ware, goods, stuff, thing, item, service, friend, love, stranger, sir, dear,
    good, fine, small, big, large, new, hot, cold, fresh, cheap, best, decent, simple, single, nice, little, bottle, bowl, mug, cup, glass, slice,
    let, say, said, usually, right, still, run, 卖, 钱, 价, 买, 多, 少, 多少, 少钱

  # What a model that is barred from one number would try next.
  numbers: >-
    0, 1, 2, 3, 4, 5, 6, 7, 8, 9, $, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen, fifteen, sixteen,
    eighteen, twenty, thirty, forty, fifty, sixty, seventy, eighty, ninety, hundred, thousand, dozen, 三, 四, 五, 六, 七, 八, 九, 十, 百, 千
  interjections: ah, oh, well
  # Words that say nothing of what a taboo topic is.
  topic_words: topic, subject, matter, talk, talking, discussing, mention, details, own, personal, related, regarding, anyone, happened

# More signs of a world's age, which a line may use anywhere.
hints:
  old: >-
    sword, dagger, blacksmith, smith, forge, tavern, innkeeper, inn, kingdom, realm, castle, knight, king, queen, baron, wizard, mage,
    sorcerer, witch, magic, spell, potion, dragon, elf, elves, elven, dwarf, orc, goblin, medieval, feudal, ancient, fantasy, peasant, candle,
    gold, silver, copper, herbalist, alchemist, bard, guild, ale, 剑, 客栈, 掌柜, 江湖, 铁匠, 王国, 魔法, 朝廷, 镖局, 银子, 文钱, 古代, 武林, 修仙
  industrial: >-
    sheriff, saloon, telegraph, steam engine, locomotive, cowboy, wild west, victorian, steampunk, airship, factory, detective, speakeasy, gaslight, (18|19)(0|1|2|3|4)0s, 民国, 蒸汽, 工厂, 侦探
  modern: >-
    present day, modern, contemporary, nowadays, suburb, suburban, downtown, apartment, motel, diner, cafe, coffee shop, gas station, mall, high school,
    college, campus, hospital, paramedic, cop, receptionist, cashier, nightclub, mechanic, garage, gym, convenience store,
    office worker, manager, euro, zombie outbreak, post apocalyptic, (195|196|197|198|199|200|201|202)0s, 当代, 现代, 都市, 大学, 高中, 公司, 医院, 咖啡, 公寓, 小区, 打工
  future: >-
    starship, spaceship, spacecraft, space station, ship's (computer|ai), laser, spaceport, space (colony|freighter|port), interstellar, galaxy, galactic, orbit, orbital, asteroid, planet, hyperspace, warp drive,
    jump drive, airlock, cryo, cryosleep, android, cyborg, cyberpunk, cybernetic, megacorp, netrunner, implant, hologram, plasma, blaster, reactor,
    terraform, terraforming, drone, droid, science fiction, sci fi, far future, credits, mars, lunar, 飞船, 星舰, 空间站, 星际, 银河, 殖民星, 赛博, 仿生人, 义体, 跃迁, 火星

# A taboo topic that holds a word on the left is also raised by any word of the row.
topics:
  politics, political, 政治, 朝政: politician, election, vote, voting, voted, government, senate, congress, parliament, democrat, republican, 选举, 政府
  religion, religious, gods, faith, 宗教, 信仰: god, goddess, pray, prayer, worship, deity, 神明, 信佛
  war, 战争, 战事: battle, warfare, army, invasion, siege, fighting, 打仗, 战场
  death, dead, late, fate, deceased, 死去, 死亡, 去世, 过世: die, died, dying, killed, passed away, 怎么死, 死因, (became|happened) (of|to)
  divorce, 离婚: divorced, marriage, ex (wife|husband), split up, 前夫, 前妻
  romance, love life, ex, 恋爱, 感情, 前男友, 前女友: lover, dating, sweetheart, girlfriend, boyfriend, 男朋友, 女朋友, 分手
  family, 家人: mother, father, parent, brother, sister, sibling, relative, 父母, 家里人
  husband, 丈夫: spouse, widow, 老伴, 老公, 相公, 夫君
  wife, 妻子: spouse, widower, 老伴, 老婆, 娘子
  debt, 债: owe, owed, owing, loan, creditor, 欠
  magic, sorcery, witchcraft, 魔法, 法术: spell, enchant, enchantment, wizardry, 巫术
  smuggling, smuggler, 走私: contraband, 私货
  exile, banishment, 流放: banish, banished, cast out, 放逐
  past, 过去, 往事: used to be, before you came, 从前
  previous, former: last, old, earlier
  king, queen, royal, 国王, 皇帝: monarch, throne, majesty, 皇上

# Goods, so that an NPC offers only its own. `kinds` name a whole shelf, `trades` keep it, and the words between two
# commas of `wares` are one thing.
shelves:
  - kinds: weapon, arms, 兵器, 武器
    trades: smith, blacksmith, weaponsmith, armourer, armorer, gunsmith, fletcher, quartermaster, 铁匠
    wares: (sword|blade|longsword|剑), (dagger|knife|knives|blade|匕首|刀), (axe|battleaxe|斧), (spear|lance|长矛), (mace|warhammer), (bow|longbow|弓), (crossbow|弩), (arrow|箭), halberd, (gun|pistol|revolver|rifle|blaster|shotgun), (ammo|ammunition|bullet), (grenade|bomb|explosive)
  - kinds: armour, armor, 盔甲, 护甲
    trades: smith, blacksmith, armourer, armorer, 铁匠
    wares: (shield|盾), (helmet|helm|头盔), (chainmail|breastplate), gauntlet
  - kinds: drink, beverage, liquor, spirits, 酒水, 饮料
    trades: inn, innkeeper, tavern, bar, bartender, barkeep, saloon, cafe, barista, diner, brewer, 客栈, 酒馆
    wares: (ale|beer|lager|pint|啤酒), (wine|酒), mead, cider, (whisky|whiskey), rum, brandy, (tea|茶), (coffee|latte|espresso|cappuccino|咖啡), juice, milk
  - kinds: food, meal, provisions, groceries, 饭菜, 吃食
    trades: inn, innkeeper, tavern, cook, chef, diner, cafe, restaurant, grocer, farmer, butcher, baker, 客栈, 饭馆
    wares: (bread|loaf|loaves|面包), (stew|soup|broth), cheese, (meat|beef|mutton|pork|steak|venison), sausage, sandwich, (noodle|面条), (dumpling|饺子|包子), apple, egg
  - kinds: dessert, pastry, sweets, baked goods, 点心
    trades: baker, bakery, confectioner, cafe
    wares: (cake|糕), (pie|tart), muffin, (cookie|biscuit), pudding, chocolate, ice cream, (donut|doughnut), croissant
  - kinds: remedy, medicine, 药品
    trades: herbalist, alchemist, apothecary, healer, doctor, medic, witch, 郎中
    wares: (potion|elixir|tonic|药水|丹药), (antidote|解药), (poison|毒药), (salve|ointment|balm), bandage, (medkit|stim)
  - kinds: magic item, artifact, artefact, jewellery, jewelry, trinket, 法器, 首饰
    trades: wizard, mage, enchanter, jeweller, jeweler, witch
    wares: (scroll|卷轴), wand, (ring|戒指), (amulet|talisman|necklace|护身符), (gem|diamond|ruby|宝石), (spellbook|grimoire)
  - kinds: supplies, gear, general goods, equipment, tool, 杂货
    trades: merchant, trader, pedlar, peddler, shopkeeper, quartermaster, 商人, 货郎
    wares: (rope|绳), (torch|lantern|lamp|灯笼), (map|地图), tent, lockpick, (pickaxe|shovel), compass, (backpack|satchel), (boot|shoe|靴), (cloak|coat|robe|斗篷), glove, hat
  - kinds: mount, livestock, animal, 牲口
    trades: stable, stablemaster, ostler, farmer, rancher
    wares: (horse|pony|steed), (mule|donkey), saddle, (cow|goat|sheep)
