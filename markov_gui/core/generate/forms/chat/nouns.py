"""Semantic fields: everyday nouns that can stand in each other's place, and still make sense."""

from enum import Enum


class Field(Enum):
    MEAL = """burger burrito casserole chicken chilli chowder curry dumpling fajita fish fry kebab lasagna
        lasagne meatball noodle omelette paella pasta pie pizza quiche ramen rice risotto roast salad salmon
        sandwich sausage soup spaghetti steak stew sushi taco takeaway takeout toastie chip fries leftover
        food nacho"""
    SNACK = """apple bagel banana biscuit brownie bun cake candy cheesecake chocolate cookie crisp croissant
        crumble cupcake dessert donut doughnut flapjack grape muffin pancake pastry popcorn pudding scone
        snack strawberry tart toast waffle yoghurt yogurt"""
    GROCERY = """avocado bacon bean bread butter carrot cereal cheese coriander cream egg flour garlic ham
        herb honey hummus jam ketchup lemon lettuce milk mushroom onion pea pepper potato salt sauce spinach
        sugar tomato vegetable"""
    DRINK = """ale beer champagne cider cocktail cocoa coffee coke drink gin juice latte lemonade pint
        prosecco rum smoothie soda tea vodka whisky wine"""
    ROOM = """attic balcony basement bathroom bedroom cellar chamber closet corridor garage garden hall
        hallway kitchen lobby loft lounge porch room shed yard"""
    HOME = "apartment cabin castle cottage flat home hostel hotel house palace tent villa"
    VENUE = """bar cafe café canteen cinema club diner gallery gym mall market museum pool pub restaurant
        tavern theater theatre zoo"""
    ERRAND = """airport bakery bank campus chemist church clinic college hospital lab library office pharmacy
        school shop station store studio supermarket university"""
    OUTDOORS = """beach bridge campsite canal cliff coast countryside field forest harbour heath hill island
        lake meadow mountain orchard park playground pond river sea shore valley village wood"""
    ROAD = "avenue highway lane motorway path road street trail"
    TRANSPORT = "boat bus ferry flight metro plane ship subway train tram"
    CAR = "cab car taxi truck uber van"
    CYCLE = "bicycle bike motorbike scooter"
    SEAT = "armchair bed bench chair couch mattress sofa"
    STORAGE = "basket box cabinet cupboard drawer wardrobe"
    SURFACE = "counter desk shelf table windowsill"
    APPLIANCE = """boiler dishwasher dryer freezer fridge heater heating hoover kettle microwave oven
        printer radiator router shower sink stove toaster toilet tv wifi"""
    OPENING = "door gate window"
    DEVICE = """cable camera charger computer controller earbud headphone ipad keyboard laptop phone remote
        speaker"""
    BELONGING = """blanket bottle card flask helmet key mug passport pen pillow
        sunglasses ticket torch towel umbrella wallet"""
    BAG = "backpack bag handbag purse rucksack suitcase"
    TOOL = "brush drill hammer knife ladder mop pump rope scissors screwdriver shovel spade"
    CLOTHING = """boot cap cloak coat costume dress glove gown hat hoodie jacket jeans jumper outfit scarf
        shirt shoe skirt sneaker sock suit sweater trainer trousers"""
    INSTRUMENT = "banjo cello drum flute guitar piano trombone trumpet ukulele violin"
    PLANT = "cactus fern flower lily plant rose tree tulip"
    PET = "cat dog hamster kitten parrot pup puppy rabbit"
    CREATURE = "bat bee bird crab duck fox frog mouse owl pigeon rat seagull snake spider squirrel wasp"
    BEAST = "bear beast lion monster serpent tiger wolf"
    PARTY = "barbecue bbq brunch concert dinner feast festival gig lunch party picnic quiz wedding"
    TRIP = "hike holiday journey trip vacation voyage walk"
    APPOINTMENT = """appointment class exam interview lecture lesson meeting presentation rehearsal seminar
        shift"""
    GAME = "game match race tournament"
    TASK = "assignment coursework dissertation essay homework project report thesis"
    MESSAGE = """email invite invitation letter link list message note photo pic picture recipe spreadsheet
        video"""
    PARCEL = "delivery gift package parcel present"
    BILL = "bill deposit invoice rent"
    SHOW = "documentary episode film movie play podcast series show"
    BOOK = "book novel poem story tale"
    AILMENT = "cold cough fever hangover headache migraine"
    LIMB = "ankle arm elbow finger foot knee leg neck shoulder thumb toe wrist"
    SPIRIT = "conscience heart mind soul spirit"
    SORROW = "grief misery pain sorrow woe"
    WRONG = "crime fault folly offence sin treason villainy"
    WEAPON = "blade dagger rapier spear sword weapon"
    WEATHER = "fog rain snow storm tempest thunder wind"
    KIN = """aunt boyfriend brother cousin dad daughter ex father friend girlfriend gran grandad grandma
        grandpa husband mom mother mum nan nephew niece sister son uncle wife"""
    COLLEAGUE = "boss client coach colleague coworker manager professor supervisor teacher tutor"
    NEIGHBOUR = "builder electrician flatmate landlord neighbor neighbour plumber postman roommate"
    MEDIC = "dentist doctor nurse physio vet"
    RULER = "duke emperor king prince princess queen"
    STRANGER = "baby boy fellow gentleman ghost girl kid lady lord man woman"
    ROGUE = "coward fool idiot knave rascal rogue traitor villain wretch"


PEOPLE = frozenset(
    (Field.KIN, Field.COLLEAGUE, Field.NEIGHBOUR, Field.MEDIC, Field.RULER, Field.STRANGER, Field.ROGUE)
)
PLACES = frozenset((Field.HOME, Field.VENUE, Field.ERRAND, Field.OUTDOORS, Field.ROOM, Field.ROAD))
PLACES |= {Field.TRANSPORT, Field.CAR, Field.SEAT, Field.STORAGE, Field.SURFACE}
MOVABLE = frozenset((Field.DEVICE, Field.BELONGING, Field.BAG, Field.TOOL, Field.CLOTHING, Field.WEAPON))
TREATS = frozenset((Field.MEAL, Field.SNACK, Field.DRINK, Field.PET))
OUTINGS = frozenset((Field.VENUE, Field.OUTDOORS, Field.PARTY, Field.TRIP, Field.SHOW))
EVENTS = frozenset((Field.PARTY, Field.TRIP, Field.APPOINTMENT, Field.GAME))

_FIELDS = {noun: field for field in Field for noun in field.value.split()}


def field_of(noun: str) -> Field | None:
    """Of a singular or a plural. A compound goes by its last word."""
    word = noun.lower().rpartition(" ")[2]
    forms = word, word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ies") + "y"
    return next(filter(None, map(_FIELDS.get, forms)), None)
